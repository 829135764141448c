import { byId } from "./dom.ts";

const CONFIRMATION_MS = 1500;

let timer: number | undefined;

function endConfirmation(): void {
  clearTimeout(timer);
  document.querySelector("[data-outcome]")?.removeAttribute("data-outcome");
  byId("spoken", HTMLElement).textContent = "";
}

/** Copies the text, and shows on the button whether that worked. Its name and size stay. */
export function copy(text: string, button: HTMLElement): void {
  endConfirmation();
  void write(text).then((isCopied) => {
    button.dataset.outcome = isCopied ? "Copied" : "Failed";
    byId("spoken", HTMLElement).textContent = button.dataset.outcome;
    timer = window.setTimeout(endConfirmation, CONFIRMATION_MS);
  });
}

async function write(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const supply = (event: ClipboardEvent) => {
      event.preventDefault();
      event.stopPropagation();
      event.clipboardData?.setData("text/plain", text);
    };
    document.addEventListener("copy", supply, true);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- plain HTTP has no other way
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", supply, true);
    return isCopied;
  }
}
