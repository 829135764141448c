import { button, byId, element, onClick } from "./dom.ts";
import type { Engine } from "./engine.ts";
import type { Built } from "./types.ts";
import { sentence } from "./views/messages.ts";

/** The URL builder: a base, and rows of name and value. */
export class Builder {
  readonly #base = byId("base", HTMLInputElement);
  readonly #list = byId("builder-rows", HTMLElement);
  readonly #output = byId("built", HTMLElement);
  readonly #add = byId("add-row", HTMLButtonElement);
  readonly #take = byId("take-built", HTMLButtonElement);
  readonly #rows = new Set<[name: HTMLInputElement, value: HTMLInputElement]>();
  readonly #engine: Engine;
  #url = "";

  constructor(engine: Engine, onTake: (url: string) => void) {
    this.#engine = engine;
    const form = byId("builder", HTMLFormElement);
    form.addEventListener("input", () => this.#refresh());
    form.addEventListener("submit", (event) => event.preventDefault());
    onClick("add-row", () => this.#addRow().focus());
    onClick("take-built", () => onTake(this.#url));
    this.#addRow();
    this.#refresh();
  }

  /** Returns the new row's first field. */
  #addRow(): HTMLInputElement {
    const field = (label: string) => element("input", { ariaLabel: label, placeholder: label });
    const fields: [HTMLInputElement, HTMLInputElement] = [field("Name"), field("Value")];
    const remove = button("Remove", () => {
      this.#rows.delete(fields);
      remove.parentElement?.remove();
      this.#add.focus();
      this.#refresh();
    });
    this.#rows.add(fields);
    this.#list.append(element("div", { className: "row" }, ...fields, remove));
    return fields[0];
  }

  #build(): Built {
    const pairs = [...this.#rows].map(([name, value]): [string, string] => [
      name.value,
      value.value,
    ]);
    const filled = pairs.filter(([name, value]) => name !== "" || value !== "");
    return this.#engine.build(this.#base.value, filled);
  }

  #refresh(): void {
    const built = this.#build();
    this.#url = "url" in built ? built.url : "";
    this.#output.className = "url" in built ? "" : "error";
    this.#output.replaceChildren(...("url" in built ? [built.url] : sentence(built.error)));
    this.#take.disabled = this.#url === "";
  }
}
