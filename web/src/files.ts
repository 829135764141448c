import { byId, onClick } from "./dom.ts";
import { Refusal, tooLarge } from "./refusal.ts";

/** Makes each line end LF. In a text that has LF, a lone CR is no line end, and stays. */
export function withPlainBreaks(text: string): string {
  if (!text.includes("\r")) return text;
  return text.replaceAll(text.includes("\n") ? "\r\n" : "\r", "\n");
}

/** Calls `onFile` with the first of `count` files that are opened, or dropped on the page. */
export function watchFiles(onFile: (file: File, count: number) => void): void {
  const picker = byId("file", HTMLInputElement);
  onClick("open", () => picker.click());
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (file) onFile(file, 1);
    // Choosing the same file again must count as a change.
    picker.value = "";
  });

  const showTarget = (isShown: boolean) => document.body.classList.toggle("dropping", isShown);
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    showTarget(true);
  });
  document.addEventListener("dragleave", () => showTarget(false));
  document.addEventListener("drop", (event) => {
    showTarget(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    onFile(file, event.dataTransfer.files.length);
  });
}

/** The file's text, without a byte-order mark and with LF for line ends. Throws a `Refusal`. */
export async function readText(file: File, limit: number): Promise<string> {
  if (file.size > limit) throw tooLarge(limit);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Refusal("the file cannot be read; if it is a folder, choose a file inside it");
  });
  const text = decode(new Uint8Array(buffer));
  if (text.includes("\0")) {
    throw new Refusal("the file is binary, or UTF-16 without a byte-order mark; save it as UTF-8");
  }
  return withPlainBreaks(text);
}

function decode(bytes: Uint8Array): string {
  const startsWith = (first: number, second: number) => bytes[0] === first && bytes[1] === second;
  let encoding = "UTF-8";
  if (startsWith(0xff, 0xfe)) encoding = "UTF-16LE";
  if (startsWith(0xfe, 0xff)) encoding = "UTF-16BE";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`the file is not ${encoding} text; save it as UTF-8`);
  }
}
