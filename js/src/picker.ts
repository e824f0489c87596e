/** Asks which card it is: a key for each card on the felt, or its rank and suit typed. */

import { cardName } from "./art";
import { controlsIn } from "./controls";
import { make, setAttributes, whenChanged } from "./dom";
import type { Frame } from "./frame";
import type { State } from "./wire";

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const SUITS = { S: "♠", H: "♥", C: "♣", D: "♦" };
const TEN = /^[T0]$/;

export function addPicker(frame: Frame): void {
  const { link } = frame;
  const title = make("strong");
  const text = make("span");
  const buttons = make("div", "cw-buttons");
  const grid = make("div", "cw-pack");
  const words = make("div", "", {}, title, " ", text);
  const element = make("div", "cw-picker", { role: "group" }, words, buttons, grid);
  const drawButtons = controlsIn(buttons, frame);
  const keys = new Map<string, HTMLElement>();
  let rank = "";
  /** Keys that came before the kernel's answer, which decides what they mean. */
  let early: string[] = [];

  function setRank(typed: string): void {
    rank = typed;
    for (const [card, key] of keys) key.classList.toggle("cw-typed", card.slice(0, -1) === rank);
  }

  function pick(card: string): void {
    setRank("");
    frame.run("name_card", card);
  }

  function addKeys(): void {
    for (const [suit, symbol] of Object.entries(SUITS)) {
      for (const name of RANKS) {
        const card = name + suit;
        const label = cardName(frame.board.art, card);
        const key = make("button", "", { "aria-label": label, tabindex: -1 }, name + symbol);
        key.style.color = `var(--ink-${suit})`;
        // With two decks, a double-click would name both of a pair.
        key.onclick = ({ detail }) => detail > 1 || pick(card);
        keys.set(card, grid.appendChild(key));
      }
    }
  }

  const draw = whenChanged((picker: State["picker"]) => {
    setRank("");
    if (!picker) return element.remove();
    if (!keys.size) addKeys();
    title.textContent = element.ariaLabel = picker.title;
    text.textContent = picker.text;
    element.classList.toggle("cw-high", picker.leaves_columns);
    drawButtons(picker.buttons);
    for (const [card, key] of keys) {
      setAttributes(key, { "aria-disabled": !picker.cards.includes(card) });
    }
    if (!element.isConnected) frame.felt.append(element);
  });

  const isWaiting = () => link.waiting && link.health === "live";

  frame.keyTakers.push((key) => {
    if (link.state.played_along && isWaiting()) return early.push(key) > 0;
    if (!link.state.picker) return false;
    const typed = key.toUpperCase().replace(TEN, "10");
    if (RANKS.includes(typed)) setRank(typed);
    else if (typed in SUITS && rank) pick(rank + typed);
    else if (key === "Backspace" || (key === "Escape" && rank)) setRank("");
    else return typed in SUITS || key === "1";
    return true;
  });

  frame.onRefusal.push(() => {
    early = [];
  });
  frame.painters.push(({ picker }) => {
    draw(picker);
    if (link.health !== "live") early = [];
    if (!early.length || isWaiting()) return;
    const due = early;
    early = [];
    queueMicrotask(() => due.map((key) => frame.press(key)));
  });
}
