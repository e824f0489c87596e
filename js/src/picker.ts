/** Asks which card it is: a key for each card on the felt, or its rank and then its suit. */

import { cardName } from "./art";
import { controlsIn } from "./controls";
import {
  bringIntoView,
  hasFocus,
  make,
  SUIT_SYMBOLS,
  setAttributes,
  whenChanged,
  withSymbol,
} from "./dom";
import type { Frame } from "./frame";
import { RANKS, rankOf } from "./keys";
import type { State } from "./wire";

const SUITS = Object.keys(SUIT_SYMBOLS);

export function addPicker(frame: Frame): void {
  const { link } = frame;
  const title = make("strong");
  const text = make("span");
  const buttons = make("div", "cw-buttons");
  const pack = make("div", "cw-pack");
  // In a small window, the styles show these few large keys in place of the whole pack.
  const pad = make("div", "cw-pad");
  const words = make("div", "", {}, title, " ", text);
  const element = make("div", "cw-picker", { role: "group" }, words, buttons, pack, pad);
  const drawButtons = controlsIn(buttons, frame);
  const cardKeys = new Map<string, HTMLElement>();
  const rankKeys = new Map<string, HTMLElement>();
  const suitKeys = new Map<string, HTMLElement>();
  let rank = "";
  /** Keys that came before the kernel's answer, which decides what they mean. */
  let early: string[] = [];

  function setRank(typed: string): void {
    rank = typed;
    const possible = link.state.picker?.cards ?? [];
    const allow = (key: HTMLElement, isPossible: boolean) =>
      setAttributes(key, { "aria-disabled": !isPossible });
    for (const [card, key] of cardKeys) {
      allow(key, possible.includes(card));
      key.classList.toggle("cw-typed", card.slice(0, -1) === rank);
    }
    for (const [name, key] of rankKeys) {
      allow(
        key,
        SUITS.some((suit) => possible.includes(name + suit)),
      );
      key.classList.toggle("cw-typed", name === rank);
    }
    for (const [suit, key] of suitKeys) allow(key, possible.includes(rank + suit));
  }

  function pick(card: string): void {
    setRank("");
    frame.run("name_card", card);
  }

  function makeKey(text: string, label: string | undefined, suit: string, press: () => unknown) {
    const key = make("button", "", { "aria-label": label ?? text, tabindex: -1 }, text);
    key.style.color = `var(--ink-${suit})`;
    // With two decks, a double-click would name both of a pair.
    key.onclick = ({ detail }) => detail > 1 || press();
    return key;
  }

  function addKeys(): void {
    const { art } = frame.board;
    for (const name of RANKS)
      rankKeys.set(
        name,
        makeKey(name, art.words[name], "S", () => setRank(name)),
      );
    for (const [suit, symbol] of Object.entries(SUIT_SYMBOLS)) {
      suitKeys.set(
        suit,
        makeKey(symbol, art.words[suit], suit, () => rank && pick(rank + suit)),
      );
      for (const card of RANKS.map((name) => name + suit))
        cardKeys.set(
          card,
          makeKey(withSymbol(card), cardName(art, card), suit, () => pick(card)),
        );
    }
    pack.append(...cardKeys.values());
    pad.append(...rankKeys.values(), ...suitKeys.values());
  }

  const draw = whenChanged((picker: State["picker"]) => {
    if (picker && !cardKeys.size) addKeys();
    setRank("");
    if (!picker) return element.remove();
    title.textContent = element.ariaLabel = picker.title;
    text.textContent = picker.text;
    element.classList.toggle("cw-high", picker.leaves_columns);
    drawButtons(picker.buttons);
    if (element.isConnected) return;
    frame.felt.append(element);
    if (hasFocus(frame.element)) bringIntoView(element);
  });

  const isWaiting = () => link.waiting && link.health === "live";

  frame.keyTakers.push((key) => {
    if (link.state.played_along && isWaiting()) return early.push(key) > 0;
    if (!link.state.picker) return false;
    const [typedRank, suit] = [rankOf(key), key.toUpperCase()];
    if (typedRank) setRank(typedRank);
    else if (SUITS.includes(suit) && rank) pick(rank + suit);
    else if (key === "Backspace" || (key === "Escape" && rank)) setRank("");
    else return SUITS.includes(suit);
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
