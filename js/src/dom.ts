type Attributes = Record<string, string | number | boolean | null>;

export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
}

/** Make an element. Strings among the children are always text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  setAttributes(element, { class: className || null, ...attributes });
  element.append(...children);
  return element;
}

export function div(className = "", attributes: Attributes = {}, ...children: (Node | string)[]) {
  return make("div", className, attributes, ...children);
}

/** Where an element lies in the window. */
export function boxOf(element: Element): DOMRect {
  return element.getBoundingClientRect();
}

export function setVariables(element: HTMLElement, values: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(values)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

/** A length in card units. Variables set on each card would slow the browser's restyling. */
export function units(length: number): string {
  return length ? `calc(${length} * var(--cw-unit))` : "0";
}

export function svg(width: number, height: number, content: string): string {
  return `<svg viewBox="0 0 ${width} ${height}" aria-hidden="true">${content}</svg>`;
}

export function iconButton(label: string, path: string): HTMLButtonElement {
  const button = make("button", "cw-icon", { "aria-label": label, title: label });
  button.innerHTML = svg(24, 24, "<path/>");
  button.querySelector("path")?.setAttribute("d", path);
  return button;
}

/** Wrap `draw` so that it runs only when its argument differs from the last one. */
export function whenChanged<Value>(draw: (value: Value) => void): (value: Value) => void {
  let last: string | undefined;
  return (value) => {
    const text = JSON.stringify(value);
    if (text === last) return;
    last = text;
    draw(value);
  };
}

/** Give an element the focus, and leave the notebook scrolled where it is. */
export function focusOn(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
}

export function hasFocus(element: Element): boolean {
  return element.matches(":focus-within");
}

/** Text in which cards such as 7♥ are red. */
export function withRedSuits(text: string): (Node | string)[] {
  const parts = text.split(/((?:10|[2-9AJQK])[♥♦])/);
  return parts.map((part, index) => (index % 2 ? make("span", "cw-red", {}, part) : part));
}

export const SUIT_SYMBOLS: Record<string, string> = { S: "♠", H: "♥", C: "♣", D: "♦" };

/** A card as a player reads it: 7♥ for "7H". */
export function withSymbol(face: string): string {
  return face.slice(0, -1) + SUIT_SYMBOLS[face.slice(-1)];
}

/** Scroll the page as little as will show something that waits for the player's answer. */
export function bringIntoView(element: Element): void {
  element.scrollIntoView({ block: "nearest" });
}
