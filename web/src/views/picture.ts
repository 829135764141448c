import { byId, element } from "../dom.ts";
import type { Picture } from "../types.ts";

export function showPicture({ steps, charset, isPartial }: Picture, isDecoding: boolean): void {
  byId("picture", HTMLElement).hidden = steps.length === 0;

  const inCharset = charset && ` in ${charset}`;
  const legend = isDecoding
    ? `From the top: what is written, its bytes, and the character that they are${inCharset}.`
    : `From the top: the character, its bytes${inCharset}, and what is written.`;
  const note = isPartial ? `${legend} Only the start is drawn.` : legend;
  byId("picture-note", HTMLElement).textContent = note;

  const items = steps.map((step) => {
    const stages = (["text", "bytes", "written"] as const).map((stage) =>
      element("span", { className: stage }, step[stage]),
    );
    return element("li", { className: step.kind }, ...(isDecoding ? stages.reverse() : stages));
  });
  byId("steps", HTMLElement).replaceChildren(...items);
}
