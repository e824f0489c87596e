/** The colours of the felt and the suits, and the back of the cards. */

import { setVariables, whenChanged } from "./dom";
import type { Frame } from "./frame";
import type { Scene } from "./wire";

export function addLooks({ element, board: { art }, painters }: Frame): void {
  const draw = whenChanged(([felt, back, inks]: [string, string, Scene["inks"]]) => {
    const [top = "", bottom = ""] = art.felts[felt] ?? [];
    const picture = `url("data:image/svg+xml,${encodeURIComponent(art.backs[back] ?? "")}")`;
    setVariables(element, { "felt-top": top, "felt-bottom": bottom, back: picture });
    for (const [suit, ink] of Object.entries(inks)) setVariables(element, { [`ink-${suit}`]: ink });
  });
  painters.push(({ felt, card_back, scene }) => draw([felt, card_back, scene.inks]));
}
