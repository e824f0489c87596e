/** A sheet over the felt, for the rules, the keys, the waste or a record. */

import { paintCard } from "./art";
import { hasFocus, iconButton, make } from "./dom";
import { button, type Run } from "./toolbar";
import type { Art, Dialog, Pile } from "./wire";

const CROSS = "M6 6l12 12M18 6L6 18";

export function definitions(entries: Record<string, string>, className = ""): HTMLElement {
  const rows = Object.entries(entries).map(([term, text]) =>
    make("div", "", {}, make("dt", "", {}, term), make("dd", "", {}, text)),
  );
  return make("dl", className, {}, ...rows);
}

export function spreadOut(art: Art, pile: Pile): HTMLElement {
  const cards = pile.cards.toReversed().map(([face]) => {
    const card = make("div", "cw-card");
    paintCard(art, card, face);
    return card;
  });
  return make("div", "cw-spread", {}, ...(cards.length ? cards : ["There are no cards here."]));
}

export function dialogContent({ title, sections, text, submit }: Dialog, run: Run): HTMLElement[] {
  if (text === null) return [definitions(sections)];
  const box = make("textarea", "", { "aria-label": title, spellcheck: false, rows: 8 }, text);
  box.readOnly = !submit;
  const copy = make("button", "", {}, "Copy");
  copy.onclick = async () => {
    box.select();
    // The clipboard is closed to pages served over plain HTTP, and to some embedded frames.
    try {
      await navigator.clipboard.writeText(box.value);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Press Ctrl+C to copy";
    }
  };
  const buttons = make("div", "cw-buttons", {}, copy);
  if (submit) buttons.append(button(submit, (command) => run(command, box.value)));
  return [definitions(sections), box, buttons];
}

export class Sheet {
  readonly element = make("div", "cw-shade", { hidden: "" });

  constructor(private refocus: () => void) {
    this.element.onclick = ({ target }) => {
      if (target === this.element) this.close();
    };
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  open(title: string, ...content: HTMLElement[]): void {
    const close = iconButton("Close", CROSS);
    close.onclick = () => this.close();
    const header = make("div", "cw-dialog-title", {}, make("strong", "", {}, title), close);
    const body = make("div", "cw-dialog-body", { tabindex: 0 }, ...content);
    const attributes = { role: "dialog", "aria-label": title };
    this.element.replaceChildren(make("div", "cw-dialog", attributes, header, body));
    this.element.hidden = false;
    body.focus({ preventScroll: true });
  }

  close(): void {
    if (hasFocus(this.element)) this.refocus();
    this.element.hidden = true;
    this.element.replaceChildren();
  }
}
