/** Puts a board, a toolbar and a status line together, and joins them to the kernel. */

import { Board } from "./board";
import { Cascade } from "./cascade";
import { watchClicks } from "./clicks";
import { button, type Run } from "./controls";
import { definitions, Sheet, spreadOut } from "./dialog";
import {
  bringIntoView,
  div,
  focusOn,
  hasFocus,
  make,
  setAttributes,
  setVariables,
  whenChanged,
  withRedSuits,
} from "./dom";
import { fenceKeys, KEY_HELP, keyboardCursor, keysForPiles, PLAY_KEYS } from "./keys";
import { Link } from "./link";
import { listenToPointer } from "./pointer";
import { inShape, leadCard, lowestEdge, pileNamed } from "./scene";
import { Toolbar } from "./toolbar";
import type { Art, Banner, Hand, Model, Pile, Reply, Scene, ShapeName, State } from "./wire";

/** Letters. A longer message takes the score's room on the status line. */
const LONG_MESSAGE = 150;
/** The most height that is kept for a column that was long, as a multiple of what is needed. */
const MOST_ROOM_KEPT = 1.15;

export class Frame {
  // The last two classes keep MathJax from reading dollar signs as formulas.
  readonly element = div("cw-table tex2jax_ignore mathjax_ignore", { tabindex: -1 });
  readonly link: Link;
  readonly board: Board;
  readonly toolbar: Toolbar;
  /** Called with each state, by whatever else is drawn in the frame. */
  readonly painters: ((state: State) => void)[] = [];
  readonly onResize: (() => void)[] = [];
  readonly onRefusal: (() => void)[] = [];
  readonly onFoundation: ((pile: Pile) => void)[] = [];
  /** Called when the player does something new, which ends what they were last told. */
  readonly onForget: (() => void)[] = [];
  /** Each is offered a key first, and says whether it took it. */
  readonly keyTakers: ((key: string) => boolean)[] = [];
  /** What each key does, but for the toolbar's. */
  readonly keyHelp = { ...KEY_HELP };
  readonly felt = div("cw-felt");
  readonly status = div("cw-status");
  /** The facts and the clock. */
  readonly score = div("cw-score");
  /** Holds the panels: beside the cards where there is room, and otherwise under them. */
  readonly rail = div("cw-rail");
  readonly refocus = () => focusOn(this.board.element);
  readonly run: Run = (command, value) => {
    this.#forget();
    if (command === "finish") this.#cascade.startFrom(this.link.scene);
    if (command === "keys") this.#showKeys();
    else this.link.send(command, value);
  };
  #life = new AbortController();
  readonly closed = this.#life.signal;
  #sheet = new Sheet(this, () => {
    this.#lastBeforeClosing = this.link.sent;
  });
  /** An answer to this request, or an earlier one, must not open the sheet again. */
  #lastBeforeClosing = 0;
  #cascade = new Cascade(() => this.draw());
  #banner = div("cw-banner");
  #message = div("cw-message", { role: "status" });
  #facts = div();
  #voice = div("cw-voice", { "aria-live": "polite" });
  #moveCursor: (key: string) => void;
  #notice = "";
  #answer = "";
  #shape: ShapeName = "wide";
  #tallest = 0;
  #revision: number;

  constructor(model: Model, art: Art) {
    const { element } = this;
    this.link = new Link(model, { change: () => this.draw(), reply: (reply) => this.#hear(reply) });
    this.#revision = this.link.state.revision;
    this.toolbar = new Toolbar(this);
    this.board = new Board(art, this.link.scene, {
      attempt: (attempt) => {
        this.#forget();
        this.link.send("move", attempt, attempt);
      },
      press: (hand) => this.#pressCard(hand),
      lookThrough: (pile) => {
        const cards = spreadOut(art, pile, (hand) => this.#pressCard(hand) && this.#sheet.close());
        this.#sheet.open(`The ${pile.kind}, top card first`, [cards], true);
      },
      say: (text) => this.#say(text),
    });
    listenToPointer(this.board, watchClicks(element, this.refocus));
    this.#moveCursor = keyboardCursor(this.board);
    fenceKeys(
      element,
      (key) => this.press(key),
      (text) => this.#paste(text),
    );
    this.score.append(this.#facts);
    this.status.append(this.score, this.#message);
    const cloth = div("cw-cloth", {}, this.board.element);
    this.felt.append(cloth, this.#banner, this.#sheet.element);
    element.append(this.toolbar.element, this.felt, this.status, this.rail, this.#voice);
  }

  close(): void {
    this.link.close();
    this.#life.abort();
  }

  /** Call back whenever one of some elements changes its size, until the frame is closed. */
  watchSize(elements: Element[], callback: () => void): void {
    const observer = new ResizeObserver(callback);
    for (const element of elements) observer.observe(element);
    this.closed.addEventListener("abort", () => observer.disconnect());
  }

  setShape(shape: ShapeName): void {
    if (shape === this.#shape) return;
    this.#shape = shape;
    this.draw();
  }

  draw(): void {
    const { state, health, waiting } = this.link;
    const scene = this.#cascade.step(this.link.scene, waiting);
    if (state.revision !== this.#revision) {
      this.#revision = state.revision;
      this.#forget();
      this.#sheet.closeIfOutdated();
      this.#say(state.announcement);
    }
    setAttributes(this.element, { "data-health": health, "data-waiting": waiting });
    const { classList } = this.element;
    classList.toggle("cw-named", state.pile_names);
    classList.toggle("cw-won", scene.won);
    classList.toggle("cw-bare", !state.shows_toolbar);
    classList.toggle("cw-display", !state.interactive);
    this.board.tapToPick = state.tap_to_pick;
    this.board.element.tabIndex = state.interactive ? 0 : -1;
    this.#drawScene(this.#steadied(inShape(scene, this.#shape)));
    this.#drawBanner(scene.won === state.scene.won ? state.banner : null);
    this.#drawFacts(state.facts);
    this.#sheet.drawNews(state.form_news ?? "");
    this.#drawMessage([this.link.trouble || this.#notice, this.#answer || scene.caption]);
    // Until the answer comes, a control keeps the value that the player gave it.
    if (!this.link.expectsAnswer) this.toolbar.draw(state.toolbar);
    for (const paint of this.painters) paint(state);
  }

  usesKey(key: string): boolean {
    return PLAY_KEYS.test(key) || this.link.state.toolbar.some((control) => control.key === key);
  }

  press(key: string): void {
    const { interactive, toolbar } = this.link.state;
    if (!interactive || this.toolbar.take(key)) return;
    if (this.#sheet.isOpen) {
      if (key === "Escape") this.#sheet.close();
      return;
    }
    if (this.keyTakers.some((take) => take(key))) return;
    if (key === "Escape") this.tell("");
    const control = toolbar.find((control) => control.key === key);
    if (!control) this.#moveCursor(key);
    else this.run(control.command, control.kind === "toggle" ? !control.value : control.value);
  }

  /** Answer the player on the status line, until they next do something. */
  tell(answer: string): void {
    this.#forget();
    this.#answer = answer;
    this.draw();
  }

  #forget(): void {
    this.#notice = this.#answer = "";
    for (const callback of this.onForget) callback();
  }

  /** Deal with a press on a card that is no move, and say whether a command has taken it. */
  #pressCard(hand: Hand | null): boolean {
    const { card_command } = this.link.state;
    const pile = hand && pileNamed(this.board.scene, hand.source);
    if (card_command && hand && leadCard(this.board.scene, hand)) {
      this.run(card_command, hand);
      return true;
    }
    if (this.#answer) this.tell("");
    if (pile?.kind === "foundation" && !this.board.held)
      for (const callback of this.onFoundation) callback(pile);
    return false;
  }

  /** Cards that have shrunk to fit a long column grow again only when that gains much. */
  #steadied(scene: Scene): Scene {
    const isAnotherGame = scene.least_height !== this.board.scene.least_height;
    const isMuchShorter = scene.height * MOST_ROOM_KEPT < this.#tallest;
    if (isAnotherGame || isMuchShorter || !this.link.state.history?.at) this.#tallest = 0;
    this.#tallest = Math.max(this.#tallest, scene.height);
    return { ...scene, height: this.#tallest };
  }

  #drawScene = whenChanged((scene: Scene) => {
    setVariables(this.felt, { width: scene.width, height: scene.height });
    setVariables(this.board.element, { "cw-used": lowestEdge(scene) });
    this.board.draw(scene);
  });

  #drawBanner = whenChanged((banner: Banner | null) => {
    if (hasFocus(this.#banner)) this.refocus();
    this.#banner.hidden = !banner;
    this.#banner.replaceChildren();
    if (!banner) return;
    this.#banner.append(
      make("strong", "", {}, banner.title),
      make("span", "", {}, banner.text),
      div("cw-buttons", {}, ...banner.buttons.map((control) => button(control, this.run))),
    );
    if (hasFocus(this.element)) bringIntoView(this.#banner);
  });

  #drawFacts = whenChanged((facts: State["facts"]) =>
    this.#facts.replaceChildren(definitions(facts, "cw-facts")),
  );

  #drawMessage = whenChanged(([warning, caption]: [string, string]) => {
    this.#message.replaceChildren(...(warning ? [warning] : withRedSuits(caption)));
    this.#message.classList.toggle("cw-warning", warning !== "");
    this.#message.classList.toggle("cw-long", (warning || caption).length > LONG_MESSAGE);
  });

  #hear({ notice, dialog, number = 0 }: Reply): void {
    if (dialog && number > this.#lastBeforeClosing) this.#sheet.show(dialog);
    this.#notice = notice ?? "";
    if (notice) for (const callback of this.onRefusal) callback();
    this.draw();
  }

  /** A game that is pasted is opened, from the sheet's box if there is one. */
  #paste(text: string): void {
    if (this.#sheet.isOpen) this.#sheet.paste(text);
    else if (!this.link.state.lesson && this.link.state.interactive) this.run("open", text);
  }

  /** A new node each time, so that the same words twice are spoken twice. */
  #say(text: string): void {
    this.#voice.replaceChildren(make("span", "", {}, text));
  }

  #allKeys(): Record<string, string> {
    const keyed = this.link.state.toolbar.filter((control) => control.key);
    const shortcuts = Object.fromEntries(keyed.map(({ key, label }) => [key.toUpperCase(), label]));
    return { ...this.keyHelp, ...keysForPiles(this.board.scene), ...shortcuts };
  }

  #showKeys(): void {
    this.#sheet.open("Keys", [definitions(this.#allKeys(), "cw-keys")]);
  }
}
