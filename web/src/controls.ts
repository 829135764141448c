// The modes and options. The form is their only store, and a control's name is its option's name.

import { button, byId } from "./dom.ts";
import type { Catalog, Choice, Options } from "./types.ts";

type Control = HTMLInputElement | HTMLSelectElement;

function isCheckbox(control: Control): control is HTMLInputElement & { type: "checkbox" } {
  return control.type === "checkbox";
}

function valueOf(control: Control): string | boolean {
  return isCheckbox(control) ? control.checked : control.value;
}

function defaultOf(control: Control): string | boolean {
  if (control instanceof HTMLSelectElement) return control.options[0]?.value ?? "";
  return isCheckbox(control) ? control.defaultChecked : control.defaultValue;
}

function fill(id: string, choices: Choice[]): void {
  const options = choices.map(({ label, value }) => new Option(label, value));
  byId(id, HTMLSelectElement).replaceChildren(...options);
}

export class Controls {
  readonly #form = byId("tool", HTMLFormElement);
  readonly #modes = this.#form.elements.namedItem("mode") as RadioNodeList;
  readonly #options = [...this.#form.querySelectorAll<Control>("[name]:not([name=mode])")];
  readonly #onChange: () => void;
  /** The options that a guess replaced, while it is in force. */
  #beforeGuess: Options | undefined;

  constructor(catalog: Catalog, onChange: () => void) {
    this.#onChange = onChange;
    fill("set", catalog.sets);
    fill("charset", catalog.charsets);
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("input", ({ target }) => {
      if (!(target instanceof Element && target.matches("[name]"))) return;
      if (target.id === "charset") this.#beforeGuess = undefined;
      this.#changed();
    });
    this.#showState();
  }

  read(): Options {
    const entries = this.#options.map((control) => [control.name, valueOf(control)] as const);
    return { mode: this.#modes.value, ...Object.fromEntries(entries) };
  }

  /** Without a value, puts the option back to its default. */
  set(name: string, value?: string | boolean): void {
    if (name === "charset") this.#beforeGuess = undefined;
    this.#write(name, value);
    this.#changed();
  }

  /** Decodes in this charset what is not UTF-8, until the mode is left. */
  guess(charset: string): void {
    this.#beforeGuess ??= this.read();
    this.#write("charset", charset);
    this.set("utf8-first", true);
  }

  resetOptions(): void {
    this.#beforeGuess = undefined;
    for (const { name } of this.#options) this.#write(name);
    this.#changed();
  }

  #write(name: string, value?: string | boolean): void {
    if (name === "mode") this.#modes.value = String(value);
    for (const control of this.#options.filter((control) => control.name === name)) {
      const chosen = value ?? defaultOf(control);
      if (isCheckbox(control)) control.checked = chosen === true;
      else control.value = String(chosen);
    }
  }

  #changed(): void {
    // A guess at how one text was written says nothing of how to write the next.
    if (this.#beforeGuess && this.#modes.value !== "decode") {
      for (const name of ["charset", "utf8-first"]) this.#write(name, this.#beforeGuess[name]);
      this.#beforeGuess = undefined;
    }
    this.#showState();
    this.#onChange();
  }

  #showState(): void {
    for (const part of this.#form.querySelectorAll<HTMLElement>("[data-modes]")) {
      part.hidden = !part.dataset.modes?.split(" ").includes(this.#modes.value);
    }
    // An option that is folded away must not change the result unseen.
    const active = this.#options.filter(
      (control) =>
        control.closest("#options") &&
        !control.closest("[hidden]") &&
        valueOf(control) !== defaultOf(control),
    );
    byId("chips", HTMLElement).replaceChildren(...active.map((control) => this.#chip(control)));
  }

  #chip(control: Control): HTMLElement {
    const label = control.labels?.[0]?.textContent.trim() ?? control.name;
    const turnOff = () => {
      this.set(control.name);
      this.#form.querySelector("summary")?.focus();
    };
    const chip = button(
      isCheckbox(control) ? label : `${label}: ${control.value}`,
      turnOff,
      "chip",
    );
    chip.title = "Turn this option off";
    return chip;
  }
}
