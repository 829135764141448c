import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { byId, element } from "./dom.ts";
import { createEditor } from "./editor.ts";

/** Long enough for a download to have begun. */
const DOWNLOAD_LIFE_MS = 60_000;

export class ResultBox {
  // It stays editable to the browser, for the caret and for selecting by keyboard.
  readonly #editor = createEditor("result", "Result", [
    EditorState.readOnly.of(true),
    EditorView.contentAttributes.of({ inputmode: "none" }),
  ]);
  #text = "";

  get text(): string {
    return this.#text;
  }

  show(text: string): void {
    if (text === this.#text) return;
    this.#editor.dispatch({ changes: { from: 0, to: this.#text.length, insert: text } });
    this.#text = text;
    for (const id of ["copy", "download", "reuse"]) byId(id, HTMLButtonElement).disabled = !text;
  }

  download(): void {
    const href = URL.createObjectURL(new Blob([this.#text], { type: "text/plain;charset=utf-8" }));
    element("a", { href, download: "urlesc.txt" }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
  }
}
