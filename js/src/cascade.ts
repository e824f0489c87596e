/** Finish wins in one change. Here the cards go home one by one, on the way to that scene. */

import { calm } from "./motion";
import type { Scene } from "./wire";

const STEP_MS = 50;

/** The scene with the lowest card that is still out sent home, or null if that would end it. */
function oneMoreHome(scene: Scene, end: Scene): Scene | null {
  const waiting = end.piles
    .flatMap(({ cards }, at) => {
      const height = scene.piles[at]?.cards.length ?? 0;
      return cards.slice(height).map((card, above) => ({ at, card, height: height + above }));
    })
    .sort((a, b) => a.height - b.height);
  const [next, another] = waiting;
  if (!next || !another) return null;
  const piles = scene.piles.map((pile) => ({ ...pile, cards: [...pile.cards] }));
  const out = piles.filter(({ kind }) => kind !== "foundation");
  for (const face of [next.card[0], null]) {
    const isIt = ([shown]: typeof next.card) => shown === face;
    const source = out.find(({ cards }) => cards.some(isIt))?.cards;
    if (source?.splice(source.findLastIndex(isIt), 1)) break;
  }
  piles[next.at]?.cards.push(next.card);
  return { ...scene, piles, moves: [], marks: "", filled: null, foreseen: true };
}

export class Cascade {
  /** The last scene shown, from when Finish is pressed until the cards are home. */
  #shown: Scene | null = null;
  #timer = 0;
  #redraw: () => void;

  constructor(redraw: () => void) {
    this.#redraw = redraw;
  }

  startFrom(scene: Scene): void {
    this.#shown = calm() ? null : scene;
  }

  /** What to show for now, of the scene that the kernel has or is about to replace. */
  step(end: Scene, isWaiting: boolean): Scene {
    if (this.#shown && !end.won && !isWaiting) this.#shown = null;
    if (!this.#shown || !end.won) return end;
    if (this.#timer) return this.#shown;
    this.#shown = oneMoreHome(this.#shown, end);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#redraw();
    }, STEP_MS);
    return this.#shown ?? end;
  }
}
