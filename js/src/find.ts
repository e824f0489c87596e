/** Finding cards: a rank's key, or a press on a foundation, shows where those cards are lying. */

import { div, withRedSuits, withSymbol } from "./dom";
import type { Frame } from "./frame";
import { rankOf } from "./keys";
import type { Pile, Scene } from "./wire";

/** A card that has been found, with how many others lie on it. */
interface Sighting {
  face: string;
  pile: Pile;
  index: number;
  covered: number;
}

function sightings({ piles }: Scene, isWanted: (face: string) => boolean): Sighting[] {
  const inPlay = piles.filter(({ kind }) => kind !== "foundation");
  const found = inPlay.flatMap((pile) =>
    pile.cards.flatMap(([face], index) =>
      face && isWanted(face) ? [{ face, pile, index, covered: pile.cards.length - 1 - index }] : [],
    ),
  );
  return found.sort((a, b) => a.covered - b.covered);
}

function depthInWords({ covered }: Sighting): string {
  return covered ? `under ${covered}` : "on top";
}

function inWords(sighting: Sighting): string {
  const { face, pile } = sighting;
  const place = /\d/.test(pile.name) ? pile.title : `the ${pile.title}`;
  return `${withSymbol(face)} in ${place.toLowerCase()}, ${depthInWords(sighting)}`;
}

export function addFinding(frame: Frame): void {
  const { board } = frame;
  // Most of the waste is out of sight, so its cards are listed on top of it.
  const list = div("cw-found-list", { "aria-hidden": true });

  function show(found: Sighting[]): void {
    const cards = found.map(({ pile, index }) => board.cards.of(pile.name)[index]);
    board.mark("cw-found", cards);
    const buried = found.filter(({ pile, covered }) => pile.kind === "waste" && covered);
    const lines = buried.map((card) => `${withSymbol(card.face)} ${depthInWords(card)}`);
    list.replaceChildren(...lines.map((line) => div("", {}, ...withRedSuits(line))));
    if (buried.length) board.piles.get("w")?.append(list);
    else list.remove();
  }

  function find(name: string, isWanted: (face: string) => boolean): void {
    const found = sightings(board.scene, isWanted);
    frame.tell(found.length ? `${found.map(inWords).join("; ")}.` : `No ${name} is in sight.`);
    show(found);
  }

  frame.onForget.push(() => show([]));
  frame.onFoundation.push(({ next_rank, slot }) => {
    const wanted = next_rank + slot.suit;
    if (next_rank) find(withSymbol(wanted), (face) => face === wanted);
  });
  frame.keyTakers.push((key) => {
    const rank = rankOf(key);
    // While cards are held, T goes to their next target.
    if (!rank || (key === "t" && board.held)) return false;
    find(board.art.words[rank] ?? rank, (face) => face.slice(0, -1) === rank);
    return true;
  });
}
