/** Puts a board, a toolbar and a status line together, and joins them to the kernel. */

import { Board } from "./board";
import { definitions, dialogContent, Sheet, spreadOut } from "./dialog";
import { hasFocus, make, setAttributes, setVariables, whenChanged } from "./dom";
import { fenceKeys, KEY_HELP, keyboardCursor } from "./keys";
import { type Health, Link } from "./link";
import { listenToPointer } from "./pointer";
import { button, type Run, Toolbar } from "./toolbar";
import type { Banner, Model, Reply, Scene, State } from "./wire";

const TROUBLE: Record<Health, string> = {
  live: "",
  silent: "The kernel has not answered. Wait for the running cell, or if none is, run this again.",
  gone: "The kernel has stopped or restarted. Run this cell again to play.",
};

export class Frame {
  // The last two classes keep MathJax from reading dollar signs as formulas.
  readonly element = make("div", "cw-table tex2jax_ignore mathjax_ignore", { tabindex: -1 });
  readonly link: Link;
  readonly board: Board;
  /** Called with each state, by whatever else is drawn in the frame. */
  readonly painters: ((state: State) => void)[] = [];
  /** What each key does, but for the toolbar's. */
  readonly keyHelp = { ...KEY_HELP };
  readonly felt = make("div", "cw-felt");
  readonly status = make("div", "cw-status");
  readonly refocus = () => this.board.element.focus({ preventScroll: true });
  private sheet = new Sheet(this.refocus);
  private banner = make("div", "cw-banner");
  private message = make("div", "cw-message", { role: "status" });
  private facts = make("div");
  private voice = make("div", "cw-voice", { "aria-live": "polite" });
  private stillStyle = make("style");
  private toolbar: Toolbar;
  private notice = "";
  private revision: number;

  constructor(private model: Model) {
    const art = model.get("_art");
    this.link = new Link(model, { change: () => this.draw(), reply: (reply) => this.hear(reply) });
    this.revision = this.link.state.revision;
    this.toolbar = new Toolbar(this.run, this.refocus);
    this.board = new Board(art, this.link.scene, {
      attempt: (attempt) => {
        this.notice = "";
        this.link.send("move", attempt, attempt);
      },
      lookThrough: (pile) => this.sheet.open("The waste, top card first", spreadOut(art, pile)),
      say: (text) => this.say(text),
    });
    listenToPointer(this.board);
    const moveCursor = keyboardCursor(this.board);
    fenceKeys(this.element, (key) => this.press(key, moveCursor));
    setVariables(this.element, {
      back: `url("data:image/svg+xml,${encodeURIComponent(art.back)}")`,
    });
    this.status.append(this.message, this.facts);
    this.felt.append(this.board.element, this.banner, this.sheet.element);
    this.element.append(this.toolbar.element, this.felt, this.status, this.voice, this.stillStyle);
  }

  readonly run: Run = (command, value) => {
    this.notice = "";
    if (command === "keys") this.showKeys();
    else this.link.send(command, value);
  };

  draw(): void {
    const { state, scene, health, waiting } = this.link;
    if (state.revision !== this.revision) {
      this.revision = state.revision;
      this.notice = "";
      this.sheet.close();
      this.say(state.announcement);
    }
    setAttributes(this.element, { "data-health": health, "data-waiting": waiting });
    this.element.classList.toggle("cw-named", state.pile_names);
    this.element.classList.toggle("cw-won", scene.won);
    this.board.tapToPick = state.tap_to_pick;
    this.drawScene(scene);
    this.drawBanner(state.banner);
    this.drawFacts(state.facts);
    this.drawMessage([TROUBLE[health] || this.notice, scene.caption]);
    this.coverStill(health);
    // Until the answer comes, a control keeps the value that the player gave it.
    if (!waiting || health !== "live") this.toolbar.draw(state.toolbar);
    for (const paint of this.painters) paint(state);
  }

  private drawScene = whenChanged((scene: Scene) => {
    for (const [suit, ink] of Object.entries(scene.inks)) {
      setVariables(this.element, { [`ink-${suit}`]: ink });
    }
    this.board.draw(scene);
  });

  private drawBanner = whenChanged((banner: Banner | null) => {
    if (hasFocus(this.banner)) this.refocus();
    this.banner.hidden = !banner;
    this.banner.replaceChildren();
    if (!banner) return;
    this.banner.append(
      make("strong", "", {}, banner.title),
      make("span", "", {}, banner.text),
      make("div", "cw-buttons", {}, ...banner.buttons.map((control) => button(control, this.run))),
    );
  });

  private drawFacts = whenChanged((facts: State["facts"]) =>
    this.facts.replaceChildren(definitions(facts, "cw-facts")),
  );

  private drawMessage = whenChanged(([warning, caption]: [string, string]) => {
    this.message.textContent = warning || caption;
    this.message.classList.toggle("cw-warning", warning !== "");
  });

  /** Hide the still picture in the next output. Without a kernel, its record is left in view. */
  private coverStill = whenChanged((health: Health) => {
    const still = `.${this.model.get("_still_class")}`;
    const hidden =
      health === "live" ? `${still},.jp-OutputArea-child:has(>*>${still})` : `${still}>img`;
    this.stillStyle.textContent = `${hidden}{display:none!important}`;
  });

  private hear({ notice, dialog }: Reply): void {
    if (dialog) this.sheet.open(dialog.title, ...dialogContent(dialog, this.run));
    this.notice = notice ?? "";
    this.draw();
  }

  /** A new node each time, so that the same words twice are spoken twice. */
  private say(text: string): void {
    this.voice.replaceChildren(make("span", "", {}, text));
  }

  private press(key: string, moveCursor: (key: string) => void): void {
    if (key === "Escape") this.toolbar.showMenu(false);
    const control = this.link.state.toolbar.find((control) => control.key === key);
    if (this.sheet.isOpen) {
      if (key === "Escape") this.sheet.close();
    } else if (control)
      this.run(control.command, control.kind === "toggle" ? !control.value : null);
    else moveCursor(key);
  }

  private showKeys(): void {
    const keyed = this.link.state.toolbar.filter((control) => control.key);
    const shortcuts = Object.fromEntries(keyed.map(({ key, label }) => [key.toUpperCase(), label]));
    this.sheet.open("Keys", definitions({ ...this.keyHelp, ...shortcuts }, "cw-keys"));
  }
}
