// Ties the controls, the two boxes and the views to the engine.

import { Controls } from "./controls.ts";
import { byId, onClick } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { readText, watchFiles } from "./files.ts";
import { InputBox } from "./input-box.ts";
import { Refusal } from "./refusal.ts";
import { ResultBox } from "./result-box.ts";
import type { Effect, Place, View } from "./types.ts";
import { showAnatomy } from "./views/anatomy.ts";
import { type Reactions, showMessages } from "./views/messages.ts";
import { showPairs } from "./views/pairs.ts";
import { showPicture } from "./views/picture.ts";

/** A long text is converted when typing pauses for this long, and not at each keystroke. */
const PAUSE_MS = 250;
const BREAKDOWN = "the conversion failed, perhaps for lack of memory; reload the page";

export class Tool implements Reactions {
  readonly #engine: Engine;
  readonly #controls: Controls;
  readonly #input = new InputBox((isTyped) => this.#inputChanged(isTyped));
  readonly #result = new ResultBox(() => this.#engine.result());
  #pending: number | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#controls = new Controls(engine.catalog, () => this.#refresh());
    onClick("clear", () => this.#input.typeOver(""));
    onClick("reuse", () => this.#reuse());
    onClick("copy", () => this.#withResult(() => void this.#result.copy()));
    onClick("download", () => this.#withResult(() => this.#result.download()));
    watchFiles((file) => void this.#open(file));
    this.#refresh();
  }

  /** Starts afresh with this text and mode, and one checkbox ticked if it is named. */
  load(text: string, mode: string, checkbox?: string): void {
    this.#input.typeOver(text);
    this.#controls.resetOptions();
    this.#controls.set("mode", mode);
    if (checkbox) this.#controls.set(checkbox, true);
    byId("tool", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  apply(effect: Effect): void {
    if (effect.kind === "again") {
      this.#reuse();
      // The spaces have been read, so a + that is left came from %2B.
      this.#controls.set("plus", false);
    }
    if (effect.kind === "guess") this.#controls.guess(effect.charset);
    if (effect.kind === "switch") this.#controls.set(effect.name, true);
    if (effect.kind === "choose") this.#controls.set(effect.name, effect.value);
    if (effect.kind === "reset") this.#controls.set(effect.name);
    // The button that had the focus may be gone.
    this.#input.focus();
  }

  select(place: Place): void {
    this.#input.select(place);
  }

  #reuse(): void {
    this.#withResult(() => this.#replaceInput(this.#result.text));
  }

  #replaceInput(text: string): void {
    this.#input.replace(text);
    this.#input.focus();
  }

  async #open(file: File): Promise<void> {
    try {
      this.#replaceInput(await readText(file, this.#engine.catalog.limit));
    } catch (error) {
      // An earlier result would pass for that of the file.
      this.#input.replace("");
      this.#refuse(error);
    }
  }

  #inputChanged(isTyped: boolean): void {
    clearTimeout(this.#pending);
    if (isTyped && this.#input.isLong) {
      this.#pending = window.setTimeout(() => this.#refresh(), PAUSE_MS);
    } else {
      this.#refresh();
    }
  }

  /** Does `action` with the result of the latest keystroke, if there is any result. */
  #withResult(action: () => void): void {
    if (this.#pending !== undefined) this.#refresh();
    if (!this.#result.isEmpty) action();
  }

  #refresh(): void {
    clearTimeout(this.#pending);
    this.#pending = undefined;
    try {
      const view = this.#engine.convert(this.#input.pieces, this.#controls.read());
      this.#show(this.#engine.result(), view);
    } catch (error) {
      this.#refuse(error);
    }
  }

  #refuse(error: unknown): void {
    if (!(error instanceof Refusal)) reportError(error);
    const { message: text, place } = error instanceof Refusal ? error : new Refusal(BREAKDOWN);
    this.#show(new Uint8Array(), {
      messages: [{ level: "error", place, text, actions: [] }],
      marks: place ? [{ level: "error", place }] : [],
      pairs: { rows: [], isPartial: false },
      anatomy: null,
      picture: { steps: [], charset: "", isPartial: false },
    });
  }

  #show(result: Uint8Array, view: View): void {
    this.#result.show(result);
    showMessages(byId("status", HTMLElement), view.messages, this);
    showPairs(view.pairs);
    showAnatomy(view.anatomy, this);
    showPicture(view.picture, this.#controls.read().mode === "decode");
    this.#input.highlight(view.marks);
  }
}
