/** Mouse, pen and touch. Tap or drag is decided here, as a `click` follows every drag. */

import type { Board } from "./board";
import { type AskIfSecond, WOBBLE } from "./clicks";
import { boxOf, focusOn } from "./dom";
import { halt } from "./motion";
import { leadCard, movesOf, pileNamed, reach } from "./scene";
import type { Hand } from "./wire";

interface Press {
  pointer: number;
  hand: Hand;
  card: string | null;
  x: number;
  y: number;
  /** The cards under the press; none on the stock, a space or a face-down card. */
  cards: HTMLElement[];
  dragging: boolean;
}

function handAt(board: Board, event: PointerEvent): Hand | null {
  const target = event.target as HTMLElement;
  const source = target.closest<HTMLElement>("[data-pile]")?.dataset.pile;
  if (!source) return null;
  const cards = board.cards.of(source);
  const index = cards.findIndex((card) => card.contains(target));
  const inColumn = pileNamed(board.scene, source)?.kind === "column" && index >= 0;
  return { source, count: inColumn ? cards.length - index : 1 };
}

/** The pile that a dragged card is over: a legal one if it touches any, else the most covered. */
function pileUnder(board: Board, press: Press): string | null {
  const card = press.cards[0]?.getBoundingClientRect();
  if (!card) return null;
  const boxes = [...board.piles].map(([name, pile]) => [name, boxOf(pile)] as const);
  const floorUnder = (pile: DOMRect) =>
    Math.min(
      boxOf(board.element.parentElement ?? board.element).bottom,
      ...boxes.map(([, other]) => other.top).filter((top) => top > pile.bottom),
    );
  const covered = boxes
    .map(([name, pile]) => {
      const isColumn = pileNamed(board.scene, name)?.kind === "column";
      const bottom = isColumn ? floorUnder(pile) : pile.bottom;
      const width = Math.min(card.right, pile.right) - Math.max(card.left, pile.left);
      const height = Math.min(card.bottom, bottom) - Math.max(card.top, pile.top);
      return { name, share: (Math.max(width, 0) * Math.max(height, 0)) / card.width / card.height };
    })
    .filter(({ share }) => share > 0.1)
    .sort((a, b) => b.share - a.share)
    .map(({ name }) => name);
  if (covered[0] === press.hand.source) return null;
  const legal = movesOf(board.scene, press.hand).map((move) => move.target);
  return covered.find((name) => legal.includes(name)) ?? covered[0] ?? null;
}

export function listenToPointer(board: Board, askIfSecond: AskIfSecond): void {
  const { element } = board;
  let press: Press | null = null;

  /** The pointer's place on the board, which holds good if the notebook scrolls mid-drag. */
  function locate(event: PointerEvent): [number, number] {
    const frame = boxOf(element);
    return [event.x - frame.left, event.y - frame.top];
  }

  function abandon(): void {
    if (press?.dragging) board.hold(null);
    press = null;
    board.mark("cw-over", []);
    board.cards.putBack();
  }

  element.onpointerdown = (event) => {
    if (!event.isPrimary || (event.target as Element).closest("button")) return;
    // Without both of these the notebook takes the focus, and with it the next key.
    event.preventDefault();
    focusOn(element);
    element.classList.remove("cw-keyboard");
    const hand = handAt(board, event);
    const pile = hand && pileNamed(board.scene, hand.source);
    if (!pile) {
      board.events.press(null);
      return board.letGo();
    }
    const [x, y] = locate(event);
    const cards = hand.count <= reach(pile) ? board.elementsOf(hand) : [];
    const card = leadCard(board.scene, hand);
    press = { pointer: event.pointerId, hand, card, x, y, cards, dragging: false };
    element.setPointerCapture(event.pointerId);
  };

  element.onpointermove = (event) => {
    if (press?.pointer !== event.pointerId || !press.cards.length) return;
    const [x, y] = locate(event);
    if (!press.dragging) {
      if (Math.hypot(x - press.x, y - press.y) <= WOBBLE) return;
      press.dragging = true;
      press.cards.forEach(halt);
      board.hold(press.hand);
      board.mark("cw-dragged", press.cards);
    }
    for (const card of press.cards) card.style.translate = `${x - press.x}px ${y - press.y}px`;
    const over = pileUnder(board, press);
    board.mark("cw-over", over ? [board.topOf(over)] : []);
  };

  element.onpointerup = (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { hand, dragging } = press;
    const target = dragging ? pileUnder(board, press) : null;
    if (dragging && !target) return abandon();
    press = null;
    board.mark("cw-over", []);
    // On a Mac, a click with Control held is the right click.
    const picks = board.tapToPick || event.shiftKey || event.ctrlKey || event.button === 2;
    if (dragging) board.play(hand, target);
    else if (hand.source === "s") board.choose(hand, picks);
    else {
      askIfSecond(event, (isSecond) => {
        if (!isSecond) board.choose(hand, picks);
        else if (board.tapToPick && board.held) board.play(board.held, null);
      });
    }
  };

  element.onpointercancel = abandon;

  element.oncontextmenu = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };

  // A cell may move the very cards that are under the pointer.
  board.afterDraw.push(() => {
    if (press?.card && leadCard(board.scene, press.hand) !== press.card) abandon();
  });
}
