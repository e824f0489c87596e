/** Hides the still picture in the next output. Without a kernel, its record is left in view. */

import { make, whenChanged } from "./dom";
import type { Frame } from "./frame";
import type { Health } from "./wire";

export function coverStill({ element, link, painters }: Frame): void {
  const style = make("style");
  const still = `.${link.stillClass}`;
  const cover = whenChanged((health: Health) => {
    const hidden =
      health === "live"
        ? `${still},.jp-OutputArea-child:has(>*>${still})`
        : `${still}>img,${still}.cw-still>p`;
    style.textContent = `${hidden}{display:none!important}`;
  });
  painters.push(() => cover(link.health));
  // A new style sheet restyles the page, which the cards need not wait for.
  if (document.querySelector(still)) element.append(style);
  else requestAnimationFrame(() => setTimeout(() => element.append(style)));
}
