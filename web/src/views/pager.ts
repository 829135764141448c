import { button, byId, formatCount } from "../dom.ts";
import type { Listing, ListName } from "../types.ts";
import type { Reactions } from "./messages.ts";

/** Draws the buttons under a list that lead to the rest of it. */
export function showPager(name: ListName, listing: Listing<unknown>, reactions: Reactions): void {
  const { items, page, before, after, isPartial } = listing;
  const pager = byId(`${name}-pager`, HTMLElement);
  const turn = (label: string, to: number) =>
    button(label, () => {
      reactions.turnTo(name, to);
      pager.previousElementSibling?.scrollIntoView({ block: "nearest" });
      const next = pager.querySelector("button:last-of-type") ?? pager.previousElementSibling;
      const target = next?.matches("button") ? next : next?.querySelector("button");
      if (target instanceof HTMLElement) target.focus({ preventScroll: true });
    });
  const parts: (Node | string)[] = [];
  if (page) {
    parts.push(turn(`${formatCount(before)} earlier`, page - 1));
    if (items.length > 0) {
      parts.push(`${formatCount(before + 1)} to ${formatCount(before + items.length)}`);
    }
  }
  if (after > 0 || isPartial) {
    const more = `And ${isPartial ? "at least " : ""}${formatCount(after)} more`;
    parts.push(
      turn(after > 0 ? more : `Look for ${name} in the rest of the text`, (page ?? -1) + 1),
    );
  }
  pager.replaceChildren(...parts);
}
