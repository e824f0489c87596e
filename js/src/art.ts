/** Fills in the pictures that Python drew, and puts cards and piles into words. */

import { div, svg } from "./dom";
import { type Art, CARD_HEIGHT, CARD_WIDTH, type Pile } from "./wire";

/** Copying a picture is quicker than reading its markup again. */
const pictures = new Map<string, Node>();

function picture(art: Art, template: string, rank: string, suit: string): Node {
  const content = template
    .replaceAll("{rank}", rank)
    .replaceAll("{pip}", `path d="${art.pips[suit] ?? ""}"`);
  let drawn = pictures.get(content);
  if (!drawn) {
    const holder = div();
    holder.innerHTML = svg(CARD_WIDTH, CARD_HEIGHT, content);
    drawn = holder.firstChild ?? holder;
    pictures.set(content, drawn);
  }
  return drawn.cloneNode(true);
}

export function slotPicture(art: Art, slot: Pile["slot"]): Node {
  return picture(art, art.slots[slot.picture] ?? "", slot.rank, slot.suit);
}

export function cardName(art: Art, face: string): string {
  return `${art.words[face.slice(0, -1)]} of ${art.words[face.slice(-1)]}`;
}

/** Make an element show a card's face, or with null its back. */
export function paintCard(
  art: Art,
  element: HTMLElement,
  face: string | null,
  fanned = false,
): void {
  if (face) {
    const [rank, suit] = [face.slice(0, -1), face.slice(-1)];
    element.dataset.card = face;
    element.style.color = `var(--ink-${suit})`;
    const template = (art.faces[rank] ?? "") + (fanned ? art.fanned : "");
    element.replaceChildren(picture(art, template, rank, suit));
  } else {
    delete element.dataset.card;
    element.style.color = "";
    element.replaceChildren();
  }
  element.role = face && "img";
  element.ariaLabel = face && cardName(art, face);
}

export function describePile(art: Art, pile: Pile): string {
  const size = pile.cards.length;
  if (!size) return `${pile.title}: ${pile.slot.text}`;
  const names = pile.cards.flatMap(([face]) => (face ? [cardName(art, face)] : []));
  const hidden = size - names.length;
  const parts =
    pile.kind === "column"
      ? [hidden ? `${hidden} face down` : "", ...names]
      : [names.at(-1), size === 1 ? "1 card" : `${size} cards`];
  return `${pile.title}: ${parts.filter(Boolean).join(", ")}`;
}
