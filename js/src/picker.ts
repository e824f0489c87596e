/** Asks which card it is: a key for each card on the felt, or its rank and then its suit. */

import { cardName } from "./art";
import { buttonRow } from "./controls";
import {
  bringIntoView,
  div,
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
  const [buttons, drawButtons] = buttonRow(frame);
  const pack = div("cw-pack");
  // In a small window, the styles show these few large keys in place of the whole pack.
  const pad = div("cw-pad");
  const words = div("", {}, title, " ", text);
  const element = div("cw-picker", { role: "group" }, words, buttons, pack, pad);
  /** Each key, with the cards that it could lead to, and any rank that it stands for. */
  const keys: { key: HTMLElement; cards: () => string[]; rankShown?: string }[] = [];
  let rank = "";
  /** Keys that came before the kernel's answer, which decides what they mean. */
  let early: string[] = [];

  function setRank(typed: string): void {
    rank = typed;
    const possible = link.state.picker?.cards ?? [];
    for (const { key, cards, rankShown } of keys) {
      setAttributes(key, { "aria-disabled": !cards().some((card) => possible.includes(card)) });
      key.classList.toggle("cw-typed", rankShown === rank);
    }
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
    for (const name of RANKS) {
      const key = pad.appendChild(makeKey(name, art.words[name], "S", () => setRank(name)));
      keys.push({ key, cards: () => SUITS.map((suit) => name + suit), rankShown: name });
    }
    for (const [suit, symbol] of Object.entries(SUIT_SYMBOLS)) {
      const pickSuit = () => rank && pick(rank + suit);
      const key = pad.appendChild(makeKey(symbol, art.words[suit], suit, pickSuit));
      keys.push({ key, cards: () => [rank + suit] });
      for (const name of RANKS) {
        const card = name + suit;
        const key = makeKey(withSymbol(card), cardName(art, card), suit, () => pick(card));
        keys.push({ key: pack.appendChild(key), cards: () => [card], rankShown: name });
      }
    }
  }

  const draw = whenChanged((picker: State["picker"]) => {
    if (picker && !keys.length) addKeys();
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

  frame.keyTakers.push((key) => {
    if (link.state.played_along && link.expectsAnswer) return early.push(key) > 0;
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
    if (!early.length || link.expectsAnswer) return;
    const due = early;
    early = [];
    queueMicrotask(() => due.map((key) => frame.press(key)));
  });
}
