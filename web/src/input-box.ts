// A textarea takes seconds to lay out megabytes, and does so again at each keystroke. So of a long
// text the box holds only the start, which can be edited as usual, and the rest waits behind it.

import { byId, element, formatCount, setNote } from "./dom.ts";
import type { Mark, Place } from "./types.ts";

/** The longest text that is shown whole, in code units. */
const MAX_WHOLE_LENGTH = 50_000;
/** How much of a longer one is shown. */
const START_LENGTH = 10_000;

/** Line breaks as a textarea has them. */
export function withPlainBreaks(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

export class InputBox {
  readonly #area = byId("input", HTMLTextAreaElement);
  readonly #highlights = byId("highlights", HTMLElement);
  readonly #note = byId("input-note", HTMLElement);
  readonly #onChange: (isTyped: boolean) => void;
  /** What the box shows. It keeps a CR, which the textarea does not, until the first edit. */
  #start = this.#area.value;
  #rest = "";
  /** The text whose rest an edit took with it. The browser's Undo knows only of the start. */
  #deleted: { start: string; rest: string } | undefined;

  constructor(onChange: (isTyped: boolean) => void) {
    this.#onChange = onChange;
    this.#area.addEventListener("paste", (event) => {
      this.#insertIfLong(event, event.clipboardData?.getData("text/plain") ?? "");
    });
    this.#area.addEventListener("beforeinput", (event) => this.#beforeEdit(event));
    this.#area.addEventListener("input", (event) => this.#afterEdit(event));
    this.#area.addEventListener("copy", (event) => this.#copyRestToo(event));
    this.#area.addEventListener("cut", (event) => this.#copyRestToo(event));
    this.#area.addEventListener("scroll", () => this.#alignHighlights());
  }

  /** The whole text, cut between two characters. */
  get pieces(): string[] {
    return [this.#start, this.#rest];
  }

  get isLong(): boolean {
    return this.#rest !== "";
  }

  replace(text: string): void {
    let cut = text.length > MAX_WHOLE_LENGTH ? START_LENGTH : text.length;
    const splitsPair = (text.codePointAt(cut - 1) ?? 0) > 0xffff;
    if (splitsPair) cut++;
    [this.#start, this.#rest] = [text.slice(0, cut), text.slice(cut)];
    this.#deleted = undefined;
    this.#area.value = this.#start;
    // Focus scrolls to the caret.
    this.#area.setSelectionRange(0, 0);
    this.#area.scrollTop = 0;
    this.#changed(false);
  }

  /** Replaces the text by a short one as typing would, so that Undo brings it back. */
  typeOver(text: string): void {
    this.focus();
    this.#area.select();
    this.#deleteRest();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else enters the history
    document.execCommand("insertText", false, text);
    if (this.pieces.join("") !== text) this.replace(text);
    else this.#changed(false);
  }

  focus(): void {
    this.#area.focus();
  }

  select({ start, end }: Place): void {
    const inBox = (at: number) => withPlainBreaks(this.#start.slice(0, at)).length;
    this.#area.setSelectionRange(inBox(start), inBox(end));
    this.focus();
  }

  /** Draws the marks behind the textarea, on a copy of its text. */
  highlight(marks: Mark[]): void {
    const pieces: (Node | string)[] = [];
    const piece = (start: number, end?: number) => withPlainBreaks(this.#start.slice(start, end));
    let at = 0;
    for (const { level, place } of marks) {
      if (place.start < at || place.start >= this.#start.length) continue;
      const mark = element("mark", { className: level }, piece(place.start, place.end));
      pieces.push(piece(at, place.start), mark);
      at = place.end;
    }
    // The line break gives a last empty line the height that it has in the textarea.
    if (pieces.length > 0) pieces.push(piece(at) + "\n");
    this.#highlights.replaceChildren(...pieces);
    if (pieces.length > 0) this.#alignHighlights();
  }

  #alignHighlights(): void {
    this.#highlights.scrollTop = this.#area.scrollTop;
  }

  /** To select all that is shown is to select the whole text. */
  get #isAllSelected(): boolean {
    const { selectionStart, selectionEnd, textLength } = this.#area;
    return textLength > 0 && selectionStart === 0 && selectionEnd === textLength;
  }

  #deleteRest(): void {
    if (this.isLong) this.#deleted = { start: this.#start, rest: this.#rest };
    this.#rest = "";
  }

  #beforeEdit(event: InputEvent): void {
    if (this.#isAllSelected && !event.inputType.startsWith("history")) this.#deleteRest();
    this.#insertIfLong(event, event.data ?? "");
  }

  #afterEdit(event: Event): void {
    // A script that sets the value means it to be the whole text.
    if (!event.isTrusted) [this.#rest, this.#deleted] = ["", undefined];
    this.#start = this.#area.value;
    const isUndo = event instanceof InputEvent && event.inputType === "historyUndo";
    if (isUndo && this.#deleted && withPlainBreaks(this.#deleted.start) === this.#start) {
      [this.#start, this.#rest] = [this.#deleted.start, this.#deleted.rest];
      this.#deleted = undefined;
    }
    if (this.#start.length > MAX_WHOLE_LENGTH) this.replace(this.pieces.join(""));
    else this.#changed(true);
  }

  #insertIfLong(event: Event, inserted: string): void {
    if (inserted.length <= MAX_WHOLE_LENGTH || !event.cancelable) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = this.#area;
    const after = this.#isAllSelected ? "" : value.slice(selectionEnd) + this.#rest;
    this.replace(value.slice(0, selectionStart) + withPlainBreaks(inserted) + after);
  }

  #copyRestToo(event: ClipboardEvent): void {
    if (!this.isLong || !this.#isAllSelected) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", this.pieces.join(""));
    if (event.type === "cut") this.typeOver("");
  }

  #changed(isTyped: boolean): void {
    const count = formatCount((this.#deleted?.rest ?? this.#rest).length);
    setNote(
      this.#note,
      this.#deleted
        ? `About ${count} characters that were not shown are deleted too. Undo brings them back.`
        : this.isLong && `Only the start is shown. About ${count} more characters follow it.`,
    );
    this.#onChange(isTyped);
  }
}
