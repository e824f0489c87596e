/** The line of controls above the felt, and its menu. */

import { controlsIn, type Host } from "./controls";
import { hasFocus, iconButton, make, setVariables } from "./dom";
import type { Control } from "./wire";

const DOTS = "M5 11a1 1 0 1 0 .01 0M12 11a1 1 0 1 0 .01 0M19 11a1 1 0 1 0 .01 0";
const CORNERS = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";

function fullScreenButton(table: HTMLElement): HTMLElement {
  const button = iconButton("Full screen", CORNERS);
  button.hidden = !document.fullscreenEnabled;
  button.onclick = () =>
    table.matches(":fullscreen") ? document.exitFullscreen() : table.requestFullscreen();
  return button;
}

export class Toolbar {
  readonly element = make("div", "cw-toolbar", { role: "group", "aria-label": "Controls" });
  private more = iconButton("More", DOTS);
  private menu = make("div", "cw-menu");
  private controls: Control[] = [];
  private drawLine: (controls: Control[]) => void;
  private drawMenu: (controls: Control[]) => void;

  constructor(
    table: HTMLElement,
    private host: Host,
  ) {
    const entries = make("div");
    this.drawLine = controlsIn(this.element, host);
    this.drawMenu = controlsIn(entries, {
      refocus: host.refocus,
      run: (command, value) => {
        // Swatches leave it open, so that one after another can be tried.
        const used = this.controls.find((control) => control.command === command);
        if (used?.kind !== "swatches") this.showMenu(false);
        host.run(command, value);
      },
    });
    this.menu.append(entries);
    this.element.append(fullScreenButton(table), this.more, this.menu);
    this.showMenu(false);
    this.more.onclick = () => this.showMenu(!this.isOpen);
    this.element.addEventListener("focusout", ({ relatedTarget }) => {
      if (!this.element.contains(relatedTarget as Node | null)) this.showMenu(false);
    });
  }

  get isOpen(): boolean {
    return this.more.ariaExpanded === "true";
  }

  showMenu(open: boolean): void {
    const hadFocus = this.isOpen && hasFocus(this.element);
    this.more.ariaExpanded = String(open);
    if (hadFocus && !open) this.host.refocus();
    this.menu.hidden = !open;
    if (!open) return;
    setVariables(this.menu, { top: `${this.element.offsetHeight - 2}px` });
    this.draw(this.controls);
  }

  draw(controls: Control[]): void {
    this.controls = controls;
    this.drawLine(controls.filter((control) => !control.place));
    if (this.isOpen) this.drawMenu(controls.filter((control) => control.place));
  }
}
