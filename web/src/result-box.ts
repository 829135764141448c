import { byId, element, formatCount, setNote } from "./dom.ts";

/** The longest result that is shown whole, in bytes. */
const MAX_WHOLE_LENGTH = 64_000;
/** How much of a longer one is shown. */
const START_LENGTH = 10_000;
const CONFIRMATION_MS = 1500;
/** Long enough for a download to have begun. */
const DOWNLOAD_LIFE_MS = 60_000;

/** Keeps a leading U+FEFF. Of a start, it leaves out a last character that is cut off. */
function toText(utf8: Uint8Array, isStart = false): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(utf8, { stream: isStart });
}

export class ResultBox {
  readonly #area = byId("result", HTMLTextAreaElement);
  readonly #note = byId("result-note", HTMLElement);
  readonly #copy = byId("copy", HTMLButtonElement);
  readonly #buttons = ["copy", "download", "reuse"].map((id) => byId(id, HTMLButtonElement));
  readonly #bytes: () => Uint8Array<ArrayBuffer>;

  /** `bytes` gives the whole current result. */
  constructor(bytes: () => Uint8Array<ArrayBuffer>) {
    this.#bytes = bytes;
  }

  get isEmpty(): boolean {
    return this.#area.textLength === 0;
  }

  get text(): string {
    return toText(this.#bytes());
  }

  show(bytes: Uint8Array): void {
    const isLong = bytes.length > MAX_WHOLE_LENGTH;
    this.#area.textContent = toText(isLong ? bytes.subarray(0, START_LENGTH) : bytes, isLong);
    setNote(
      this.#note,
      isLong &&
        `Only the start is shown. Copy and Download give all ${formatCount(bytes.length)} bytes.`,
    );
    for (const button of this.#buttons) button.disabled = bytes.length === 0;
  }

  async copy(): Promise<void> {
    const isCopied = await copyAsText(this.text);
    this.#copy.textContent = isCopied ? "Copied" : "Not copied";
    setTimeout(() => (this.#copy.textContent = "Copy"), CONFIRMATION_MS);
  }

  download(): void {
    const file = new Blob([this.#bytes()], { type: "text/plain;charset=utf-8" });
    const href = URL.createObjectURL(file);
    element("a", { href, download: "urlesc.txt" }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
  }
}

async function copyAsText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const supply = (event: ClipboardEvent) => {
      event.preventDefault();
      event.clipboardData?.setData("text/plain", text);
    };
    document.addEventListener("copy", supply);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- plain HTTP has no other way
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return isCopied;
  }
}
