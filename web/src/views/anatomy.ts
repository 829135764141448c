import { byId, element } from "../dom.ts";
import type { Anatomy, Branch } from "../types.ts";
import { type Reactions, showMessages } from "./messages.ts";

function tree(branches: Branch[]): HTMLElement {
  const items = branches.map(({ name, value, branches }) => {
    const item = element("li", {}, element("b", {}, name), " = ", element("bdi", {}, value));
    if (branches.length > 0) item.append(tree(branches));
    return item;
  });
  return element("ul", {}, ...items);
}

export function showAnatomy(anatomy: Anatomy | null, reactions: Reactions): void {
  byId("anatomy", HTMLElement).hidden = anatomy === null;
  const { parts = [], findings = [], nested = [] } = anatomy ?? {};

  const terms = parts.flatMap(({ name, raw, forms }) => [
    element("dt", {}, name),
    element("dd", {}, raw),
    ...forms.map(([label, text]) =>
      element("dd", {}, element("bdi", {}, text), " ", element("small", {}, label)),
    ),
  ]);
  byId("parts", HTMLElement).replaceChildren(...terms);

  byId("findings-group", HTMLElement).hidden = findings.length === 0;
  showMessages(byId("findings", HTMLElement), findings, reactions);

  byId("nested-group", HTMLElement).hidden = nested.length === 0;
  byId("nested", HTMLElement).replaceChildren(tree(nested));
}
