import { byId, element } from "../dom.ts";
import type { Pairs } from "../types.ts";

function setCells(row: HTMLTableRowElement, texts: string[]): void {
  texts.forEach((text, index) => {
    const cell = row.cells[index] ?? row.insertCell();
    if (cell.textContent !== text) cell.textContent = text;
  });
  while (row.cells.length > texts.length) row.deleteCell(-1);
}

export function showPairs({ rows, isPartial }: Pairs): void {
  byId("pairs", HTMLElement).hidden = rows.length === 0;
  byId("pairs-note", HTMLElement).hidden = !isPartial;
  const table = byId("pairs-table", HTMLTableElement);
  const hasLines = rows.some(({ line }) => line > 1);
  const titles = hasLines ? ["Name", "Value", "Line"] : ["Name", "Value"];
  const headings = titles.map((title) => element("th", { scope: "col" }, title));
  table.createTHead().replaceChildren(element("tr", {}, ...headings));

  // Rows are reused: a keystroke changes one cell, and a thousand new rows are slow to lay out.
  const body = table.tBodies[0] ?? table.createTBody();
  const existing = [...body.rows];
  rows.forEach(({ name, value, line }, index) => {
    const row = existing[index] ?? body.appendChild(element("tr", {}));
    setCells(row, hasLines ? [name, value, String(line)] : [name, value]);
  });
  for (const row of existing.slice(rows.length)) row.remove();
}
