import { byId } from "../dom.ts";
import { keepInPlace } from "../pointer.ts";
import type { Edit, Edited, Message, Row, View } from "../types.ts";
import { message, type Reactions, showMessages } from "./messages.ts";
import { showPager } from "./pager.ts";
import { PairRow, type RowActions } from "./pair-row.ts";

/** Applies an edit to the input. `continues` joins it to the last one for undo. */
export type Editor = (edit: Edit, continues: boolean) => Edited;

function isError({ level }: Message): boolean {
  return level === "error";
}

/** The table of pairs, and the forms under it that add and drop some. */
export class PairTable {
  readonly #card = byId("pairs", HTMLElement);
  readonly #table = byId("pairs-table", HTMLTableElement);
  readonly #messages = byId("pairs-messages", HTMLElement);
  readonly #rows: PairRow[] = [];
  /** How many pairs come before the first row. It changes when the page is turned. */
  #rowsBefore = 0;
  /** How many pairs there are, on all pages. */
  #count = 0;
  readonly #reactions: Reactions;
  readonly #editor: Editor;
  readonly #actions: RowActions = {
    set: ({ pair }, value, continues, field) => {
      const { change, messages } = this.#edit({ kind: "set", pair, value }, field, continues);
      return { isTaken: !messages.some(isError), hasChanged: change !== null };
    },
    withdraw: () => showMessages(this.#messages, [], this.#reactions),
    remove: (row) => this.#remove(row),
    whole: (excerpt) => this.#reactions.whole(excerpt),
  };

  constructor(reactions: Reactions, editor: Editor) {
    [this.#reactions, this.#editor] = [reactions, editor];
    const name = byId("new-name", HTMLInputElement);
    const value = byId("new-value", HTMLInputElement);
    const pattern = byId("pattern", HTMLInputElement);
    this.#onSubmit("add", "the input has no link to add to", () => {
      return { kind: "add", name: name.value, value: value.value };
    });
    this.#onSubmit("drop", "no name matches this pattern", () => {
      return { kind: "drop", pattern: pattern.value };
    });
  }

  show({ pairs, hasLink }: View, isList: boolean): void {
    const { items } = pairs;
    // The card outlasts its last pair while it is in use, for the sake of its Undo.
    const isInUse = this.#card.contains(document.activeElement);
    this.#card.hidden = items.length === 0 && !hasLink && !pairs.isPartial && !isInUse;
    const scroller = byId("pairs-scroller", HTMLElement);
    scroller.hidden = items.length === 0;
    if (pairs.before !== this.#rowsBefore) scroller.scrollTop = 0;
    this.#rowsBefore = pairs.before;
    byId("add-button", HTMLElement).textContent = isList ? "Add to each link" : "Add pair";
    const count = pairs.before + items.length + pairs.after;
    // After an undo, the next key must not go into a pair that has moved under the caret.
    if (count !== this.#count) for (const row of this.#rows) row.leaveValue();
    this.#count = count;
    items.forEach((item, index) => {
      const row = (this.#rows[index] ??= new PairRow(item, this.#actions));
      if (!row.element.isConnected) this.#table.tBodies[0]?.append(row.element);
      row.show(item, isList);
    });
    for (const row of this.#rows.splice(items.length)) row.element.remove();
    // Outside the card, the next undo could take the link itself.
    if (isInUse && !this.#card.contains(document.activeElement)) this.#focusLast();
    showPager("pairs", pairs, this.#reactions);
    showMessages(this.#messages, [], this.#reactions);
  }

  #edit(edit: Edit, anchor: Element, continues = false): Edited {
    const edited = keepInPlace(anchor, () => this.#editor(edit, continues));
    showMessages(this.#messages, edited.messages, this.#reactions);
    // A warning may end with the next key, and is no reason to move the field.
    if (edited.messages.some(isError)) this.#messages.scrollIntoView({ block: "nearest" });
    return edited;
  }

  #remove({ pair }: Row): void {
    this.#edit({ kind: "remove", pair }, this.#card);
    if (!this.#table.contains(document.activeElement) || this.#rows.length === 0) this.#focusLast();
  }

  #focusLast(): void {
    (this.#rows.at(-1)?.remover ?? byId("undo-edit", HTMLElement)).focus({ preventScroll: true });
  }

  #onSubmit(id: string, whenUnchanged: string, edit: () => Edit): void {
    const form = byId(id, HTMLFormElement);
    form.addEventListener("input", () => form.classList.add("typed"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const { change, messages } = this.#edit(edit(), form);
      if (messages.some(isError)) return;
      if (!change) {
        showMessages(this.#messages, [message("hint", whenUnchanged)], this.#reactions);
        return;
      }
      form.reset();
      form.classList.remove("typed");
      if (document.activeElement instanceof HTMLInputElement) form.querySelector("input")?.focus();
    });
  }
}
