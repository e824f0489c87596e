/** Lists for strips and dialogs: rows of words, with perhaps a bar and buttons. */

import { buttonRow, type Host } from "./controls";
import { div, hasFocus, make, setAttributes, setVariables, whenChanged, withRedSuits } from "./dom";
import type { Row } from "./wire";

/** Rows of one shape can take each other's elements. */
function shapeOf({ cells, share, buttons, click, picture }: Row): string {
  return [cells.length, picture !== "", share !== null, buttons.length > 0, click !== null].join();
}

function line(first: Row, host: Host, headings: string[]) {
  const element = make("tr", first.click ? "cw-choice" : "");
  // Where the row can be clicked its first cell is a button, for the keyboard.
  const cells = first.cells.map((_, index) => make(first.click && !index ? "button" : "div"));
  const bar = div("cw-bar", { role: "img" });
  const [buttons, drawButtons] = buttonRow(host);
  const thumbnail = div("cw-thumbnail", { "aria-hidden": true });
  if (first.picture) element.append(make("td", "", {}, thumbnail));
  for (const [index, cell] of cells.entries())
    element.append(make("td", "", { "data-heading": headings[index] ?? null }, cell));
  if (first.share !== null) element.append(make("td", "cw-share", {}, bar));
  if (first.buttons.length) element.append(make("td", "", {}, buttons));

  const draw = whenChanged((row: Row) => {
    const { share, click, current } = row;
    thumbnail.innerHTML = row.picture; // Python drew it
    for (const [index, text] of row.cells.entries())
      cells[index]?.replaceChildren(...withRedSuits(text));
    bar.ariaLabel = `${Math.round((share ?? 0) * 100)}%`;
    setVariables(bar, { share: bar.ariaLabel });
    setAttributes(element, { "aria-current": current || null, title: click?.label ?? null });
    drawButtons(row.buttons);
    element.onclick = ({ target }) => {
      if (click && !buttons.contains(target as Node)) host.run(click.command, click.value);
    };
  });
  return { element, draw, shape: shapeOf(first) };
}

/** Rows are changed in place, so that news takes neither the focus nor a press from them. */
export function rowsTable(host: Host, headings: string[] = []) {
  const heads = headings.map((heading) => make("th", "", { scope: "col" }, heading));
  const body = make("tbody");
  const element = make("table", "cw-rows", {}, body);
  if (heads.length) element.prepend(make("thead", "", {}, make("tr", "", {}, ...heads)));
  const lines: ReturnType<typeof line>[] = [];

  const draw = (rows: Row[]) => {
    const hadFocus = hasFocus(body);
    const misfit = lines.findIndex(({ shape }, at) => !rows[at] || shape !== shapeOf(rows[at]));
    if (misfit >= 0) for (const old of lines.splice(misfit)) old.element.remove();
    for (const [index, row] of rows.entries()) {
      lines[index] ??= line(row, host, headings);
      lines[index].draw(row);
    }
    body.append(...lines.slice(body.children.length).map(({ element }) => element));
    element.hidden = !rows.length;
    if (hadFocus && !hasFocus(body)) host.refocus();
  };
  return { element, draw };
}
