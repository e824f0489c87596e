/** A sheet over the felt, for the rules, the keys, the waste, a record or a list. */

import { paintCard } from "./art";
import { chartBox } from "./chart";
import { button, controlsIn, type Host } from "./controls";
import { div, focusOn, hasFocus, iconButton, make, whenChanged } from "./dom";
import { rowsTable } from "./rows";
import type { Art, Dialog, Hand, Pile } from "./wire";

const CROSS = "M6 6l12 12M18 6L6 18";

export function definitions(entries: Record<string, string>, className = ""): HTMLElement {
  const rows = Object.entries(entries).map(([term, text]) =>
    div("", {}, make("dt", "", {}, term), make("dd", "", {}, text)),
  );
  return make("dl", className, {}, ...rows);
}

export function spreadOut(art: Art, pile: Pile, onPress: (hand: Hand) => unknown): HTMLElement {
  const cards = pile.cards.toReversed().map(([face], index) => {
    const card = div("cw-card");
    card.onclick = () => onPress({ source: pile.name, count: index + 1 });
    paintCard(art, card, face);
    return card;
  });
  return div("cw-spread", {}, ...(cards.length ? cards : ["There are no cards here."]));
}

function copyButton(box: HTMLTextAreaElement): HTMLElement {
  const copy = make("button", "", {}, "Copy");
  copy.onclick = async () => {
    box.select();
    // The clipboard is closed to pages served over plain HTTP, and to some embedded frames.
    try {
      await navigator.clipboard.writeText(box.value);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = `Press ${/Mac/.test(navigator.platform) ? "⌘C" : "Ctrl+C"} to copy`;
    }
  };
  return copy;
}

export class Sheet {
  readonly element = div("cw-shade", { hidden: "" });
  /** Puts text in place of the box's, and submits it. */
  paste: (text: string) => void = () => {};
  #title = make("strong");
  #controls = div("cw-buttons cw-filters");
  #drawControls: ReturnType<typeof controlsIn>;
  #body = div("cw-dialog-body", { tabindex: 0 });
  #news = div("", { "aria-live": "polite" });
  #buttons = div("cw-buttons");
  #footer = div("cw-footer", {}, this.#news, this.#buttons);
  #drawSubmit: ReturnType<typeof controlsIn>;
  #dialog = div("cw-dialog", { role: "dialog" });
  #showsPosition = false;
  #host: Host;
  #onClose: () => void;

  constructor(host: Host, onClose: () => void) {
    this.#host = host;
    this.#onClose = onClose;
    // From a search, Enter leads to the first row that was found, and a second Enter chooses it.
    const refocus = () => focusOn(this.#body.querySelector(".cw-choice button") ?? this.#body);
    this.#drawControls = controlsIn(this.#controls, { run: host.run, refocus, isLive: true });
    this.#drawSubmit = controlsIn(this.#buttons, {
      run: (command) =>
        this.#buttons.querySelector('[aria-disabled="false"]') && this.#choose(command),
      refocus,
    });
    this.element.onclick = ({ target }) => {
      if (target === this.element) this.close();
    };
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  /** What `showsPosition` is closed by the next move. */
  open(title: string, content: HTMLElement[], showsPosition = false): void {
    if (!this.isOpen) {
      const close = iconButton("Close", CROSS);
      close.onclick = () => this.close();
      const header = div("cw-dialog-title", {}, this.#title, close);
      this.#dialog.replaceChildren(header, this.#controls, this.#body, this.#footer);
      this.element.append(this.#dialog);
      this.element.hidden = false;
    }
    this.#showsPosition = showsPosition;
    this.paste = () => {};
    this.#title.textContent = this.#dialog.ariaLabel = title;
    this.#body.replaceChildren(...content);
    this.#body.scrollTop = 0;
    if (!hasFocus(this.#controls)) focusOn(this.#body);
  }

  show(dialog: Dialog): void {
    const { title, sections, text, submit, figures, chart, controls, headings, rows } = dialog;
    const { run, refocus } = this.#host;
    const content = [definitions(figures, "cw-figures"), definitions(sections)];
    if (chart) {
      const box = chartBox();
      box.draw(chart);
      content.push(box.element);
    }
    const list = rowsTable({ run: this.#choose, refocus }, headings);
    list.draw(rows);
    const wasOpen = this.isOpen;
    this.open(title, [...content, list.element], text !== null);
    this.#drawControls(controls);
    // A search can be typed at once, except where that would bring up a keyboard over the list.
    if (!wasOpen && matchMedia("(pointer: fine)").matches)
      focusOn(this.#controls.querySelector("input"));
    this.#dialog.classList.toggle(
      "cw-tall",
      controls.some(({ kind }) => kind === "field"),
    );
    this.#dialog.classList.toggle("cw-form", dialog.is_form);
    this.#drawSubmit(dialog.is_form && submit ? [submit] : []);
    if (text === null) return;
    const box = make("textarea", "", { "aria-label": title, spellcheck: false, rows: 8 }, text);
    const buttons = div("cw-buttons", {}, copyButton(box));
    this.#body.append(box, buttons);
    box.readOnly = !submit;
    if (!submit) return;
    buttons.append(button(submit, (command) => run(command, box.value)));
    this.paste = (pasted) => {
      box.value = pasted;
      run(submit.command, pasted);
    };
  }

  #choose: Host["run"] = (command, value) => {
    this.close();
    this.#host.run(command, value);
  };

  drawNews = whenChanged((text: string) => this.#news.replaceChildren(text));

  closeIfOutdated(): void {
    if (this.isOpen && this.#showsPosition) this.close();
  }

  close(): void {
    if (hasFocus(this.element)) this.#host.refocus();
    this.element.hidden = true;
    this.element.replaceChildren();
    this.#drawControls([]);
    this.#dialog.classList.remove("cw-tall", "cw-form");
    this.#onClose();
  }
}
