/** News beside or under the felt, a strip for each matter: a verdict, a bot at play, a review. */

import { chartBox } from "./chart";
import { buttonRow } from "./controls";
import { bringIntoView, div, hasFocus, make, whenChanged, withRedSuits } from "./dom";
import type { Frame } from "./frame";
import { rowsTable } from "./rows";
import { Slider } from "./slider";
import type { Banner } from "./wire";

/** Its parts are redrawn apart, so that news never takes a button from under a press. */
function strip(frame: Frame, name: string) {
  const words = div("cw-words", { "aria-live": "polite" });
  const [buttons, drawButtons] = buttonRow(frame);
  const { element: list, draw: drawRows } = rowsTable(frame);
  const element = div("cw-strip", { "data-strip": name }, words, buttons, list);

  const drawWords = whenChanged(([title, text]: [string, string]) =>
    words.replaceChildren(make("strong", "", {}, title), " ", ...withRedSuits(text)),
  );

  const draw = ({ title, text, buttons, rows }: Banner) => {
    drawWords([title, text]);
    drawButtons(buttons);
    drawRows(rows);
  };
  return { element, list, draw };
}

export function addStrips(frame: Frame): void {
  const shown = new Map<string, ReturnType<typeof strip>>();
  const tray = div("cw-tray");
  frame.rail.append(tray);

  // The chart is a picture with a see-through slider on it, which makes it work by keyboard too.
  const slider = new Slider(frame, "review_go_to", "Chart of the chance of winning");
  const box = chartBox(slider.element);

  frame.painters.push(({ strips = {}, chart }) => {
    for (const [name, { element }] of shown) {
      if (name in strips) continue;
      if (hasFocus(element)) frame.refocus();
      element.remove();
      shown.delete(name);
    }
    let arrived: HTMLElement | undefined;
    for (const [name, news] of Object.entries(strips)) {
      const part = shown.get(name) ?? strip(frame, name);
      part.draw(news);
      if (shown.has(name)) continue;
      shown.set(name, part);
      // The newest is on top, where it is seen however long the others are.
      tray.prepend(part.element);
      tray.scrollTop = 0;
      if (hasFocus(frame.element)) arrived = part.element;
    }
    // Once the other painters have given it its place.
    if (arrived) queueMicrotask(() => bringIntoView(arrived));
    if (!chart) return box.element.remove();
    const review = shown.get("review");
    if (box.element.parentNode !== review?.element) review?.list.after(box.element);
    box.draw(chart);
    slider.draw(chart.at, chart.last);
  });
}
