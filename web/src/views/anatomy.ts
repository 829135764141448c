import { copy } from "../clipboard.ts";
import { button, byId, element } from "../dom.ts";
import type { Branch, View } from "../types.ts";
import { type Reactions, showMessages } from "./messages.ts";
import { showPager } from "./pager.ts";

function tree(branches: Branch[], reactions: Reactions): HTMLElement {
  const items = branches.map(({ name, value, branches }) => {
    const copier = button("Copy", () => copy(reactions.whole(value), copier), "quiet");
    copier.ariaLabel = `Copy nested ${name}`;
    const text = element("bdi", { className: value.isCut ? "cut" : "" }, value.shown);
    const pair = element("span", {}, element("b", {}, name), " = ", text);
    const item = element("li", {}, element("div", {}, pair, copier));
    if (branches.length > 0) item.append(tree(branches, reactions));
    return item;
  });
  return element("ul", {}, ...items);
}

export function showAnatomy({ anatomy, findings, hasLink }: View, reactions: Reactions): void {
  const hasMore = findings.before > 0 || (findings.isPartial && hasLink);
  byId("findings-card", HTMLElement).hidden = findings.items.length === 0 && !hasMore;
  showMessages(byId("findings", HTMLElement), findings.items, reactions);
  showPager("findings", findings, reactions);

  byId("anatomy", HTMLElement).hidden = anatomy === null;
  const { parts = [], nested = [] } = anatomy ?? {};
  const terms = parts.flatMap(({ name, raw, forms }) => [
    element("dt", {}, name),
    element("dd", {}, raw),
    ...forms.map(([label, text]) =>
      element("dd", {}, element("bdi", {}, text), " ", element("small", {}, label)),
    ),
  ]);
  byId("parts", HTMLElement).replaceChildren(...terms);

  byId("nested-group", HTMLElement).hidden = nested.length === 0;
  byId("nested-note", HTMLElement).hidden = !anatomy?.isPartial;
  byId("nested", HTMLElement).replaceChildren(tree(nested, reactions));
}
