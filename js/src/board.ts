/** The felt: draws a scene, and reports the moves that the player tries. It knows no toolbar. */

import { cardName, describePile, slotPicture } from "./art";
import { Cards } from "./cards";
import { div, make, setAttributes, svg, units, whenChanged } from "./dom";
import { celebrate, shake } from "./motion";
import { leadCard, legalMove, movesOf, pileNamed, reach } from "./scene";
import {
  type Art,
  type Attempt,
  CARD_HEIGHT,
  CARD_WIDTH,
  type Hand,
  type Pile,
  type Scene,
} from "./wire";

export interface BoardEvents {
  attempt(attempt: Attempt): void;
  /** Some cards, or with null the bare felt, have been pressed. True if that is all there is to do. */
  press(hand: Hand | null): boolean;
  lookThrough(pile: Pile): void;
  /** Something for a screen reader to say. */
  say(text: string): void;
}

export class Board {
  readonly element = div("cw-board", {
    role: "application",
    "aria-label": "Card table. Press the question mark for the keys.",
    tabindex: 0,
  });
  readonly piles = new Map<string, HTMLElement>();
  readonly cards: Cards;
  /** The cards picked up and waiting for a target. */
  held: Hand | null = null;
  /** Whether a tap picks cards up, instead of playing their best move. */
  tapToPick = false;
  /** Called after each drawing, by whatever has marked cards that may since have moved. */
  readonly afterDraw: (() => void)[] = [];
  #painters = new Map<string, (pile: Pile) => void>();
  #marks = div("cw-marks");

  constructor(
    readonly art: Art,
    public scene: Scene,
    readonly events: BoardEvents,
  ) {
    this.cards = new Cards(art);
    this.element.append(this.#marks);
  }

  draw(scene: Scene): void {
    const { held, scene: old } = this;
    this.scene = scene;
    for (const pile of scene.piles) (this.#painters.get(pile.name) ?? this.#addPile(pile))(pile);
    this.cards.draw(scene, this.piles);
    for (const [name, element] of this.piles) {
      if (pileNamed(scene, name)) continue;
      element.remove();
      this.piles.delete(name);
      this.#painters.delete(name);
    }
    const movable = scene.moves.filter((move) => leadCard(scene, move));
    this.mark(
      "cw-movable",
      movable.flatMap((move) => this.elementsOf(move)),
    );
    this.#marks.innerHTML = scene.marks && svg(scene.width, scene.height, scene.marks);
    this.hold(held && leadCard(old, held) === leadCard(scene, held) ? held : null);
    for (const callback of this.afterDraw) callback();
    if (scene.won && !old.won) celebrate(this.element, this.#topCardsFirst());
  }

  elementsOf(hand: Hand): HTMLElement[] {
    return this.cards.of(hand.source).slice(-hand.count);
  }

  /** Give a class to these elements and to no others. */
  mark(className: string, elements: (Element | null | undefined)[]): void {
    for (const old of this.element.querySelectorAll(`.${className}`)) {
      if (!elements.includes(old)) old.classList.remove(className);
    }
    for (const element of elements) element?.classList.add(className);
  }

  /** A pile's top card, or its slot when it is empty. */
  topOf(name: string): Element | null | undefined {
    return this.cards.of(name).at(-1) ?? this.piles.get(name)?.querySelector(".cw-slot");
  }

  /** Pick cards up and light their targets, or with null let them go. */
  hold(hand: Hand | null): void {
    this.held = hand;
    const targets = hand ? movesOf(this.scene, hand).map((move) => this.topOf(move.target)) : [];
    this.mark("cw-held", hand ? this.elementsOf(hand) : []);
    this.mark("cw-target", targets);
  }

  /** Try a move. With no target, try the best one. */
  play(hand: Hand, pile: string | null): void {
    // Any foundation stands for the right one, and any free cell for the first.
    const isFreeCell = pile?.startsWith("c") && !this.cards.of(pile).length;
    const target = pile?.startsWith("f") || isFreeCell ? (pile?.[0] ?? null) : pile;
    const attempt = { ...hand, target, card: leadCard(this.scene, hand) };
    const refused = !this.scene.foreseen && !legalMove(this.scene, attempt);
    if (refused && !target) this.elementsOf(hand).forEach(shake);
    this.hold(null);
    this.events.attempt(attempt);
    this.cards.putBack();
  }

  /** A tap or a key on some cards: draw, put down what is held, pick up, or play the best move. */
  choose(hand: Hand, pick: boolean): void {
    // A foundation's card was most likely picked up only in passing, while asking what it wants.
    const isTarget = this.held && legalMove(this.scene, { ...this.held, target: hand.source });
    if (this.held?.source.startsWith("f") && this.held.source !== hand.source && !isTarget)
      this.hold(null);
    if (this.events.press(hand)) return;
    const { held, scene } = this;
    const pile = pileNamed(scene, hand.source);
    if (pile?.kind === "stock") this.play(hand, null);
    else if (held && held.source !== hand.source) this.play(held, hand.source);
    else if (held?.count === hand.count) this.letGo();
    else if (pile && hand.count <= reach(pile)) {
      const moves = movesOf(scene, hand);
      const noneIsBest = moves.length > 0 && !moves.some((move) => move.best);
      // A press on a foundation asks what it wants, so its card comes back only by a second press.
      const isHome = pile.kind === "foundation";
      if (isHome ? moves.length : pick || noneIsBest) this.#pickUp(hand);
      else if (!isHome) this.play(hand, null);
    }
  }

  letGo(): void {
    if (this.held) this.events.say("Put back.");
    this.hold(null);
  }

  describe(hand: Hand): string {
    const name = cardName(this.art, leadCard(this.scene, hand) ?? "");
    return hand.count > 1 ? `${name} and ${hand.count - 1} more` : name;
  }

  #pickUp(hand: Hand): void {
    this.hold(hand);
    const { scene } = this;
    const titles = movesOf(scene, hand).map((move) => pileNamed(scene, move.target)?.title);
    this.events.say(`Holding ${this.describe(hand)}. Targets: ${titles.join(", ") || "none"}.`);
  }

  #topCardsFirst(): HTMLElement[] {
    return [...this.piles.keys()]
      .flatMap((name) => this.cards.of(name).map((card, height) => ({ card, height })))
      .sort((a, b) => b.height - a.height)
      .map(({ card }) => card);
  }

  #addPile({ name, kind, title }: Pile): (pile: Pile) => void {
    const slot = div("cw-slot");
    const tag = make("span", "cw-name", { "aria-hidden": true }, name === "s" ? "draw" : name);
    const element = div(`cw-pile cw-${kind}`, { "data-pile": name, role: "group" });
    const count = make("button", "cw-count");
    const number = new Text();
    count.append(make("span", "", {}, `${title} `), number);
    element.append(tag);
    if (["stock", "waste", "reserve"].includes(kind)) element.append(count);
    element.append(slot); // and the cards follow it
    count.onclick = () => this.lookThrough(name);
    const paintSlot = whenChanged((mark: Pile["slot"]) => {
      slot.replaceChildren(slotPicture(this.art, mark));
    });
    const paint = whenChanged((pile: Pile) => {
      const [, right, down] = pile.cards.at(-1) ?? [null, 0, 0];
      Object.assign(element.style, {
        left: units(pile.x),
        top: units(pile.y),
        width: units(CARD_WIDTH + Math.max(right, 0)),
        height: units(CARD_HEIGHT + Math.max(down, 0)),
      });
      setAttributes(element, { "aria-label": describePile(this.art, pile) });
      paintSlot(pile.slot);
      number.data = `${pile.cards.length}`;
      count.ariaLabel = count.textContent;
      count.disabled = !pile.is_open;
      count.ariaHidden = String(!pile.is_open);
      count.title = pile.is_open ? `Look through the ${kind} (${name.toUpperCase()})` : "";
    });
    this.piles.set(name, element);
    this.#painters.set(name, paint);
    this.element.append(element);
    return paint;
  }

  lookThrough(name: string): void {
    const pile = pileNamed(this.scene, name);
    if (pile?.is_open) this.events.lookThrough(pile);
  }
}
