/** Keeps one element for each card, and moves it when the scene changes. */

import { paintCard } from "./art";
import { boxOf, div, units } from "./dom";
import { glide, halt, turnOver } from "./motion";
import type { Art, Scene } from "./wire";

interface Place {
  pile: string;
  index: number;
  face: string | null;
  x: number;
  y: number;
  /** Wholly covered by the next card. */
  buried: boolean;
  /** Covered but for its left side. */
  fanned: boolean;
  /** So far down a squared pile that no more than its edge shows, even while cards are moving. */
  deep: boolean;
}

const SHALLOW = 4;

interface Drawn extends Place {
  element: HTMLElement;
}

/**
 * Cards carry no identity, which could give an unseen one away. So each place takes an old element
 * with the same key, trying these in turn: it stayed, it moved, it turned over, it did both.
 */
const KEYS: ((place: Place) => string | null)[] = [
  ({ pile, index, face }) => `${pile} ${index} ${face}`,
  ({ face }) => face,
  ({ pile, index }) => `${pile} ${index}`,
  () => "any",
];

const isHidden = (place: Place) => place.deep && place.buried;

function placesIn(scene: Scene): Place[] {
  return scene.piles.flatMap((pile) =>
    pile.cards.map(([face, x, y], index) => {
      const next = pile.cards[index + 1];
      const buried = next?.[1] === x && next[2] === y;
      const deep = pile.kind !== "column" && index < pile.cards.length - SHALLOW;
      const fanned = next !== undefined && next[1] > x;
      return { pile: pile.name, index, face, x, y, buried, fanned, deep };
    }),
  );
}

function pairUp(places: Place[], drawn: Drawn[]): Map<Place, Drawn> {
  const pairs = new Map<Place, Drawn>();
  const free = new Set(drawn);
  for (const keyOf of KEYS) {
    const waiting = new Map<string | null, Drawn[]>();
    for (const old of free) {
      const key = keyOf(old);
      if (!waiting.get(key)?.push(old)) waiting.set(key, [old]);
    }
    waiting.delete(null);
    for (const place of places) {
      const old = pairs.has(place) ? undefined : waiting.get(keyOf(place))?.pop();
      if (!old) continue;
      pairs.set(place, old);
      free.delete(old);
    }
  }
  return pairs;
}

/** Change the page, then glide each card from where it was seen to where it has come to lie. */
function gliding(cards: HTMLElement[], change?: () => void, late = new Set<HTMLElement>()): void {
  const before = cards.map(boxOf);
  for (const card of cards) halt(card);
  for (const card of cards) {
    card.style.translate = "";
    card.classList.remove("cw-dragged");
  }
  change?.();
  const after = cards.map(boxOf);
  cards.forEach((card, index) => {
    const [from, to] = [before[index], after[index]];
    if (!from?.width || !to) return;
    const dx = from.left + from.width / 2 - (to.left + to.width / 2);
    glide(card, dx, from.top - to.top, late.has(card));
  });
}

export class Cards {
  #drawn: Drawn[] = [];
  #art: Art;

  constructor(art: Art) {
    this.#art = art;
  }

  /** The elements of a pile's cards, bottom to top. */
  of(pile: string): HTMLElement[] {
    return this.#drawn.filter((card) => card.pile === pile).map((card) => card.element);
  }

  /** Send dragged cards back to their pile. */
  putBack(): void {
    const elements = this.#drawn.map((card) => card.element);
    gliding(elements.filter((element) => element.matches(".cw-dragged")));
  }

  draw(scene: Scene, piles: Map<string, HTMLElement>): void {
    const places = placesIn(scene);
    const pairs = pairUp(places, this.#drawn);
    const moved: HTMLElement[] = [];
    const late = new Set<HTMLElement>();
    for (const [place, old] of pairs) {
      const stays = place.pile === old.pile && place.x === old.x && place.y === old.y;
      if (!stays && !isHidden(place)) {
        moved.push(old.element);
        if (place.pile === scene.filled) late.add(old.element);
      }
    }
    const kept = new Set(pairs.values());
    for (const old of this.#drawn) if (!kept.has(old)) old.element.remove();
    const layAll = () => {
      let beneath: Element | null | undefined;
      this.#drawn = places.map((place) => {
        if (!place.index) beneath = piles.get(place.pile)?.querySelector(".cw-slot");
        const card = this.#lay(place, pairs.get(place), beneath);
        beneath = card.element;
        return card;
      });
    };
    gliding(moved, layAll, late);
  }

  #lay(place: Place, old: Drawn | undefined, beneath?: Element | null): Drawn {
    const element = old?.element ?? div("cw-card");
    const arrives = old?.pile !== place.pile || old.index !== place.index;
    if (arrives) beneath?.after(element);
    const turns = (old?.face ?? null) !== place.face;
    if (turns || place.fanned !== !!old?.fanned)
      paintCard(this.#art, element, place.face, place.fanned);
    if (turns && old && !place.buried) turnOver(element);
    const needsPlacing = arrives || isHidden(old) || old.x !== place.x || old.y !== place.y;
    if (needsPlacing && !isHidden(place)) {
      Object.assign(element.style, { left: units(place.x), top: units(place.y) });
      element.style.zIndex = `calc(${place.index + 1} + var(--lift, 0))`;
    }
    if (place.deep !== !!old?.deep) element.classList.toggle("cw-deep");
    if (place.buried !== !!old?.buried) {
      element.classList.toggle("cw-buried");
      element.ariaHidden = place.buried ? "true" : null;
    }
    return { ...place, element };
  }
}
