/** The line of controls above the felt, and its two menus. */

import { controlsIn, type Host } from "./controls";
import { div, hasFocus, iconButton, make, setVariables } from "./dom";
import type { Control } from "./wire";

const DOTS = "M5 11a1 1 0 1 0 .01 0M12 11a1 1 0 1 0 .01 0M19 11a1 1 0 1 0 .01 0";
const COACH = "Coach";

/** A button that opens a list of controls, in groups under their places' names. */
class Menu {
  readonly element = div("cw-menu", { tabindex: -1 });
  #columns = div();
  #groups = new Map<string, (controls: Control[]) => void>();
  #controls: Control[] = [];
  #host: Host;

  constructor(
    readonly opener: HTMLElement,
    host: Host,
  ) {
    this.#host = host;
    this.element.append(this.#columns);
    opener.tabIndex = 0; // or Safari would not give it the focus when it is clicked
    opener.onclick = () => this.show(!this.isOpen);
    for (const part of [opener, this.element]) {
      part.addEventListener("focusout", ({ relatedTarget }) => {
        const next = relatedTarget as Node | null;
        if (next !== opener && !this.element.contains(next)) this.show(false);
      });
    }
    this.show(false);
  }

  get isOpen(): boolean {
    return this.opener.ariaExpanded === "true";
  }

  show(open: boolean): void {
    const hadFocus = this.isOpen && (hasFocus(this.opener) || hasFocus(this.element));
    this.opener.ariaExpanded = String(open);
    if (hadFocus && !open) this.#host.refocus();
    this.element.hidden = !open;
    if (!open) return;
    const { offsetTop, offsetHeight } = this.opener;
    setVariables(this.element, { top: `${offsetTop + offsetHeight + 4}px` });
    this.draw(this.#controls);
  }

  draw(controls: Control[]): void {
    this.#controls = controls;
    this.opener.hidden = !controls.length;
    if (!this.isOpen) return;
    const places = new Set([...this.#groups.keys(), ...controls.map(({ place }) => place)]);
    for (const place of places) {
      const drawGroup = this.#groups.get(place) ?? this.#addGroup(place);
      drawGroup(controls.filter((control) => control.place === place));
    }
  }

  /** Move through the entries, and say whether the key was one for doing so. */
  take(key: string): boolean {
    const opens = key === "ArrowDown" && hasFocus(this.opener);
    if (opens) this.show(true);
    if (!this.isOpen) return false;
    const entries = [...this.element.querySelectorAll<HTMLElement>("button, select")];
    const at = entries.findIndex(hasFocus);
    const [next, previous] = [(at + 1) % entries.length, Math.max(at, 0) - 1];
    const stops: Record<string, number> = {
      ArrowDown: next,
      ArrowRight: next,
      ArrowUp: previous,
      ArrowLeft: previous,
      Home: 0,
      End: -1,
    };
    const stop = stops[key];
    if (stop !== undefined) entries.at(stop)?.focus();
    return stop !== undefined;
  }

  #addGroup(place: string): (controls: Control[]) => void {
    const group = div("cw-group", { role: "group", "aria-label": place });
    const draw = controlsIn(group, {
      refocus: this.#host.refocus,
      run: (command, value) => {
        // A setting leaves the menu open, so that its change is seen, and another can be made.
        const used = this.#controls.find((control) => control.command === command);
        if (used?.kind === "button") this.show(false);
        this.#host.run(command, value);
      },
    });
    this.#columns.append(group);
    this.#groups.set(place, draw);
    return draw;
  }
}

export class Toolbar {
  readonly element = div("cw-toolbar", { role: "group", "aria-label": "Controls" });
  #coach: Menu;
  #more: Menu;
  #drawLine: (controls: Control[]) => void;

  constructor(host: Host) {
    this.#drawLine = controlsIn(this.element, host);
    this.#coach = new Menu(make("button", "cw-opener", { "aria-label": COACH }, COACH), host);
    this.#more = new Menu(iconButton("More", DOTS), host);
    this.#coach.element.classList.add("cw-coach");
    for (const menu of [this.#coach, this.#more]) this.element.append(menu.opener, menu.element);
  }

  /** Add a button of the page's own, after those that Python lists. */
  add(button: HTMLElement): void {
    this.#more.opener.before(button);
  }

  /** Offer a key to the menus. Any key that they have no use for closes them. */
  take(key: string): boolean {
    const menus = [this.#coach, this.#more];
    if (menus.some((menu) => menu.take(key))) return true;
    const open = menus.find((menu) => menu.isOpen);
    open?.show(false);
    return open !== undefined && key === "Escape";
  }

  draw(controls: Control[]): void {
    this.#drawLine(controls.filter(({ place }) => !place));
    this.#coach.draw(controls.filter(({ place }) => place === COACH));
    this.#more.draw(controls.filter(({ place }) => place && place !== COACH));
  }
}
