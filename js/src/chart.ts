/** A chart that Python drew, with its scale and its legend. Each is of a share, from none to all. */

import { div, make, whenChanged } from "./dom";
import type { Chart } from "./wire";

/** Whatever is given lies over the picture. */
export function chartBox(...over: HTMLElement[]) {
  const labels = ["100%", "50%", "0%"].map((label) => make("span", "", {}, label));
  const scale = div("cw-scale", { "aria-hidden": true }, ...labels);
  const [picture, words] = [div(), make("small")];
  const plot = div("cw-plot", {}, scale, picture, ...over);
  const drawParts = whenChanged(([svg, legend]: [string, string]) => {
    picture.innerHTML = svg;
    words.textContent = legend;
  });
  return {
    element: div("cw-chart", {}, plot, words),
    draw: ({ svg, legend }: Chart) => drawParts([svg, legend]),
  };
}
