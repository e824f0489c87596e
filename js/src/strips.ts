/** News under the table, a strip for each matter: a verdict, a bot at play, a review. */

import { hasFocus, make, whenChanged } from "./dom";
import type { Frame } from "./frame";
import { Slider } from "./slider";
import { BUILDERS } from "./toolbar";
import type { Banner, Control } from "./wire";

/** Words and buttons are redrawn apart, so that news never takes a button from under a press. */
function strip(frame: Frame, name: string) {
  const words = make("div", "cw-words", { "aria-live": "polite" });
  const buttons = make("div", "cw-buttons");
  const element = make("div", "cw-strip", { "data-strip": name }, words, buttons);
  const built = new Map<string, ReturnType<(typeof BUILDERS)["button"]>>();

  const drawWords = whenChanged(([title, text]: [string, string]) =>
    words.replaceChildren(make("strong", "", {}, title), " ", text),
  );

  const drawButtons = whenChanged((controls: Control[]) => {
    const hadFocus = hasFocus(buttons);
    const wanted = controls.map((control) => {
      const part = built.get(control.command) ?? BUILDERS[control.kind](control, frame.run);
      built.set(control.command, part);
      part.update?.(control);
      return part.element;
    });
    for (const old of [...buttons.children]) if (!wanted.some((e) => e === old)) old.remove();
    for (const [index, button] of wanted.entries()) {
      if (!button.parentNode) buttons.insertBefore(button, buttons.children[index] ?? null);
    }
    if (hadFocus && !hasFocus(buttons)) frame.refocus();
  });

  const draw = ({ title, text, buttons }: Banner) => {
    drawWords([title, text]);
    drawButtons(buttons);
  };
  return { element, draw };
}

export function addStrips(frame: Frame): void {
  const shown = new Map<string, ReturnType<typeof strip>>();
  const tray = make("div", "cw-tray");
  frame.status.after(tray);

  // The chart is a picture with a see-through slider on it, which makes it work by keyboard too.
  const slider = new Slider(frame, "review_go_to", "Chart of the chance of winning");
  const picture = make("div");
  const legend = make("small");
  const plot = make("div", "cw-plot", {}, picture, slider.element);
  const chartBox = make("div", "cw-chart", {}, plot, legend);
  const drawPicture = whenChanged((svg: string) => {
    picture.innerHTML = svg;
  });

  frame.painters.push(({ strips = {}, chart }) => {
    for (const [name, { element }] of shown) {
      if (name in strips) continue;
      if (hasFocus(element)) frame.refocus();
      element.remove();
      shown.delete(name);
    }
    for (const [name, news] of Object.entries(strips)) {
      const part = shown.get(name) ?? strip(frame, name);
      if (!shown.has(name)) tray.append(part.element);
      shown.set(name, part);
      part.draw(news);
    }
    if (!chart) return chartBox.remove();
    const review = shown.get("review")?.element;
    if (chartBox.parentNode !== review) review?.append(chartBox);
    drawPicture(chart.svg);
    legend.textContent = chart.legend;
    slider.draw(chart.at, chart.last);
  });
}
