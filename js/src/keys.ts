/** Keyboard play: a cursor on the board, and a fence that keeps keys from the notebook. */

import { describePile } from "./art";
import type { Board } from "./board";
import { focusOn, hasFocus } from "./dom";
import { movesOf, pileNamed, reach } from "./scene";
import type { Hand, Pile, Scene } from "./wire";

export const KEY_HELP: Record<string, string> = {
  "← →": "Go to the previous or next pile",
  "↑ ↓": "Take more or fewer cards of a column, or change row",
  Enter: "Play the best move, or put down the cards held",
  Space: "Pick cards up, or put them down",
  T: "Go to the next target of the cards held",
  M: "Go to the next card that can move",
  F: "Play to a foundation",
  "A, 2 to 9, T, J, Q, K": "Show where the cards of that rank lie",
  Escape: "Put the cards back, or close this",
  Tab: "Leave the cards",
};

/** Help for the keys that only some games have a use for. */
export function keysForPiles(scene: Scene): Record<string, string> {
  return {
    ...(pileNamed(scene, "s") && { D: "Draw or redeal", W: "Look through the waste" }),
    ...(pileNamed(scene, "r")?.is_open && { R: "Look through the reserve" }),
    ...(pileNamed(scene, "c1") && { S: "Store a card in a free cell" }),
  };
}

/** The keys above, as `keyOf` names them, but for Escape and Tab. */
export const PLAY_KEYS = /^(Arrow.*|Enter|[ tmfdwrsajqk0-9])$/;

export const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");

/** The rank that a key stands for. A ten is T, or either of its digits. */
export function rankOf(key: string): string | undefined {
  const typed = key.toUpperCase().replace(/^[T10]$/, "10");
  return RANKS.find((rank) => rank === typed);
}

/** A key's name, with letters in lower case. In another alphabet a letter counts by its place. */
export function keyOf({ key, code }: KeyboardEvent): string {
  const isForeign = /^\p{L}$/u.test(key) && !/[a-z]/i.test(key) && code.startsWith("Key");
  if (isForeign) return code.slice(-1).toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}

/** Tab, save and run. */
function isForTheNotebook(event: KeyboardEvent): boolean {
  const key = keyOf(event);
  const saves = (event.ctrlKey || event.metaKey) && key === "s";
  return key === "Tab" || saves || (event.shiftKey && key === "Enter");
}

export function isTyping(target: Element): boolean {
  return target.matches("input:not(.cw-slider), textarea, [contenteditable]");
}

/** Whether the control that has the focus has its own use for a key. */
function isForTheControl(target: Element, key: string): boolean {
  if (key === "Escape") return false;
  if (isTyping(target) || target.matches(".cw-dialog-body")) return true;
  if (target.matches(".cw-slider")) return /^(Arrow|Page|Home|End)/.test(key);
  if (
    target.matches("select:not(.cw-menu *), .cw-prose") &&
    /^(Arrow(Up|Down)|Page|Home|End)/.test(key)
  )
    return true;
  return target.matches("button, select, a") && (key === "Enter" || key === " ");
}

/** Keep all other keys from the notebook, where `d d` deletes the cell, and pasted text too. */
export function fenceKeys(
  root: HTMLElement,
  onKey: (key: string) => void,
  onPaste: (text: string) => void,
): void {
  // Notebook 7 takes keys on their way down, unless their very target has this attribute by then.
  const warnOff = (event: KeyboardEvent) => {
    const target = event.composedPath()[0] as Element;
    if (!root.contains(target)) return;
    target.toggleAttribute("data-lm-suppress-shortcuts", !isForTheNotebook(event));
  };
  // Unless text can be typed there, the element that has the focus may not hear of a paste.
  const paste = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain");
    if (!text || !hasFocus(root) || root.querySelector("input:not(.cw-slider):focus")) return;
    event.preventDefault();
    event.stopPropagation();
    onPaste(text);
  };
  root.addEventListener("focusin", () => {
    addEventListener("keydown", warnOff, true);
    addEventListener("paste", paste, true);
  });
  root.addEventListener("focusout", () => {
    removeEventListener("keydown", warnOff, true);
    removeEventListener("paste", paste, true);
  });

  root.addEventListener("keydown", (event) => {
    if (isForTheNotebook(event)) return;
    const command = event.ctrlKey || event.metaKey;
    const key = keyOf(event);
    event.stopPropagation();
    if (isForTheControl(event.target as Element, key)) return;
    const browsersOwn = command ? key !== "z" && key !== "y" : event.altKey || /^F\d/.test(key);
    // Windows reports AltGr, which some keyboards need for a sign, as Ctrl with Alt.
    if (browsersOwn && !event.getModifierState("AltGraph")) return;
    event.preventDefault();
    onKey(command && event.shiftKey ? "y" : key);
  });
}

function after<Item>(items: Item[], index: number, step = 1): Item | undefined {
  return items.at((index + step) % items.length);
}

/** Put a cursor on the board. Returns the handler for its keys. */
export function keyboardCursor(board: Board): (key: string) => void {
  let cursor: Hand = { source: "s", count: 1 };

  const here = () => pileNamed(board.scene, cursor.source);

  function show(): void {
    const pile = here();
    if (!pile) cursor = { source: pileNamed(board.scene, "s") ? "s" : "t1", count: 1 };
    else if (cursor.count > reach(pile)) cursor = { ...cursor, count: 1 };
    board.mark("cw-cursor", [board.elementsOf(cursor)[0] ?? board.topOf(cursor.source)]);
  }

  function goTo(source: string | undefined, count = 1): void {
    const pile = source && pileNamed(board.scene, source);
    if (!pile) return;
    cursor = { source: pile.name, count };
    board.events.say(count > 1 ? board.describe(cursor) : describePile(board.art, pile));
  }

  function sideways(step: number): void {
    const names = board.scene.piles.map((pile) => pile.name);
    goTo(after(names, names.indexOf(cursor.source), step));
  }

  function upOrDown(more: number): void {
    const from = here();
    if (!from) return;
    const count = cursor.count + more;
    const distance = (pile: Pile) => Math.hypot(pile.x - from.x, pile.y - from.y);
    const otherRow = board.scene.piles.filter((pile) => (from.y - pile.y) * more > 0);
    if (!board.held && count >= 1 && count <= reach(from)) goTo(from.name, count);
    else goTo(otherRow.sort((a, b) => distance(a) - distance(b))[0]?.name);
  }

  function nextOf(hands: Hand[]): void {
    const at = hands.findIndex((h) => h.source === cursor.source && h.count === cursor.count);
    const hand = after(hands, at);
    if (hand) goTo(hand.source, hand.count);
    else board.events.say("There is none.");
  }

  function targets(): Hand[] {
    const moves = board.held ? movesOf(board.scene, board.held) : [];
    return moves.map((move) => ({ source: move.target, count: 1 }));
  }

  const actions: Record<string, () => void> = {
    ArrowLeft: () => sideways(-1),
    ArrowRight: () => sideways(1),
    ArrowUp: () => upOrDown(1),
    ArrowDown: () => upOrDown(-1),
    Enter: () => board.choose(cursor, false),
    " ": () => board.choose(cursor, true),
    Escape: () => board.letGo(),
    t: () => nextOf(targets()),
    m: () =>
      nextOf(
        board.scene.moves.filter(
          (move) => move.best && !move.source.startsWith("f") && !move.target.startsWith("c"),
        ),
      ),
    f: () => board.play(board.held ?? cursor, "f"),
    d: () => board.choose({ source: "s", count: 1 }, false),
    s: () => pileNamed(board.scene, "c1") && board.play(board.held ?? cursor, "c"),
    w: () => board.lookThrough("w"),
    r: () => board.lookThrough("r"),
  };

  board.afterDraw.push(show);
  board.element.addEventListener("keyup", (event) => {
    if (event.key === "Tab") board.element.classList.add("cw-keyboard");
  });
  return (key) => {
    if (!actions[key]) return;
    if (!"dwr".includes(key)) {
      board.element.classList.add("cw-keyboard");
      focusOn(board.element);
    }
    actions[key]();
    show();
  };
}
