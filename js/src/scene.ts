/** Questions about a scene. None of them knows a rule: the legal moves come from Python. */

import type { Attempt, Card, Hand, Move, Pile, Scene, ShapeName } from "./wire";
import { CARD_HEIGHT } from "./wire";

/** The least margin under the lowest card. */
const FOOT = 12;

export function pileNamed(scene: Scene, name: string): Pile | undefined {
  return scene.piles.find((pile) => pile.name === name);
}

function spread(cards: Card[], faceUpStep: number, faceDownStep: number): Card[] {
  let next = 0;
  return cards.map(([face]) => {
    const y = next;
    next += face ? faceUpStep : faceDownStep;
    return [face, 0, y];
  });
}

/** The same cards, arranged in a shape. */
export function inShape(scene: Scene, name: ShapeName): Scene {
  if (name === "wide") return scene;
  const { places, ...shape } = scene[name];
  const piles = scene.piles.map((pile, index) => {
    const [x, y, up, down] = places[index] ?? [0, 0, 0, 0];
    const cards = pile.kind === "column" ? spread(pile.cards, up, down) : pile.cards;
    return { ...pile, x, y, cards };
  });
  return { ...scene, ...shape, piles, marks: scene.marks && shape.marks };
}

/** How much of its height the scene needs. The rest is room for columns to grow. */
export function lowestEdge({ piles }: Scene): number {
  return (
    Math.max(...piles.map(({ y, cards }) => y + (cards.at(-1)?.[2] ?? 0))) + CARD_HEIGHT + FOOT
  );
}

/** The face of the lowest card in a hand. */
export function leadCard(scene: Scene, hand: Hand): string | null {
  return pileNamed(scene, hand.source)?.cards.at(-hand.count)?.[0] ?? null;
}

/** How many cards can be taken hold of, whether or not they may move. */
export function reach(pile: Pile): number {
  const faceUp = pile.cards.filter(([face]) => face).length;
  return pile.kind === "column" ? faceUp : Math.min(faceUp, 1);
}

export function movesOf(scene: Scene, hand: Hand): Move[] {
  return scene.moves.filter((move) => move.source === hand.source && move.count === hand.count);
}

/** The legal move that an attempt stands for. A target of "f" or "c" is any of its kind. */
export function legalMove(scene: Scene, attempt: Omit<Attempt, "card">): Move | undefined {
  const { target } = attempt;
  return movesOf(scene, attempt).find((move) => {
    if (target === null) return move.best;
    return move.target === target || move.target[0] === target;
  });
}

/**
 * The scene with an attempt's cards moved, to show until the kernel answers.
 * What may be played next is not known yet, but for drawing again.
 */
export function foresee(scene: Scene, attempt: Attempt): Scene {
  const move = legalMove(scene, attempt);
  if (!move || leadCard(scene, attempt) !== attempt.card) return scene;
  const lifted = pileNamed(scene, move.source)?.cards.slice(-move.count) ?? [];
  const piles = scene.piles.map((pile): Pile => {
    if (pile.name === move.source) return { ...pile, cards: pile.cards.slice(0, -move.count) };
    if (pile.name !== move.target) return pile;
    const [x, y] = pile.landing;
    const landed = lifted.map(([face], index): Card => [face, x, y + index * pile.step]);
    return { ...pile, cards: [...pile.cards, ...landed] };
  });
  const moves = move.source === "s" ? [move] : [];
  return { ...scene, piles, moves, marks: "", filled: null, foreseen: true };
}
