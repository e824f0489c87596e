/** Draws the controls that Python lists. To add a kind of control, add to `BUILDERS`. */

import { div, hasFocus, iconButton, make, setAttributes, setVariables, whenChanged } from "./dom";
import type { Control } from "./wire";

export type Run = (command: string, value?: unknown) => void;

/** What controls need of the table that they are on. */
export interface Host {
  run: Run;
  /** Give the focus back to the cards. */
  refocus(): void;
  /** Whether a field sends its text as it is typed, and not only at Enter. */
  isLive?: boolean;
}

interface Built {
  element: HTMLElement;
  update?(control: Control): void;
}

export function button(control: Control, run: Run): HTMLButtonElement {
  const { icon, label, key } = control;
  const element = icon ? iconButton(label, icon) : make("button", "", {}, label);
  if (control.note) {
    setAttributes(element, { "aria-label": label, "aria-description": control.note });
    element.append(make("small", "", {}, control.note));
  }
  if (key) element.title = `${label} (${key.toUpperCase()})`;
  element.onclick = () => run(control.command, control.value);
  // A button that is really disabled drops the focus, and the next key goes to the notebook.
  setAttributes(element, { "aria-disabled": !control.enabled });
  return element;
}

const BUILDERS: Record<Control["kind"], (control: Control, host: Host) => Built> = {
  gap: () => ({ element: make("span", "cw-gap") }),

  button(control, { run }) {
    const element = button(control, run);
    return {
      element,
      update({ command, label, icon, place, value, enabled }) {
        if (!icon && !place && element.textContent !== label) element.textContent = label;
        element.onclick = () => run(command, value);
        setAttributes(element, { "aria-disabled": !enabled });
      },
    };
  },

  toggle(control, { run }) {
    // In a menu it is a switch, and elsewhere a button that stays pressed.
    const state = control.place ? "aria-checked" : "aria-pressed";
    const element = button(control, () => run(control.command, !isOn()));
    const isOn = (): boolean => element.getAttribute(state) === "true";
    if (control.place) element.role = "switch";
    return { element, update: ({ value }) => setAttributes(element, { [state]: value }) };
  },

  select({ command, label }, { run, refocus }) {
    const element = make("select", "", { "aria-label": label });
    element.onchange = () => {
      run(command, element.value);
      refocus();
    };
    // While the list is closed, each of these keys would choose at once.
    element.onkeydown = (event) => {
      if (!/^(Arrow(Up|Down)|Page|Home|End)/.test(event.key) || element.closest(".cw-menu")) return;
      event.preventDefault();
      element.showPicker?.();
    };
    const list = whenChanged((options: Control["options"]) =>
      element.replaceChildren(...options.map(([value, text]) => new Option(text, value))),
    );
    return {
      element,
      update({ options, value }) {
        list(options);
        if (element.value !== value) element.value = String(value);
      },
    };
  },

  choice(control, { run }) {
    // It keeps the focus, as another choice is likely to follow.
    const { element, update } = BUILDERS.select(control, { run, refocus: () => {} });
    const words = make("span", "", {}, control.label);
    if (control.note) words.append(make("small", "", {}, control.note));
    return { element: make("label", "cw-choice-of", {}, words, element), update };
  },

  swatches({ command, label, options }, { run }) {
    const swatches = options.map(([name, colour]) => {
      const title = `${label}: ${name}`;
      const swatch = make("button", "", { "aria-label": title, title, value: name });
      swatch.style.background = colour;
      swatch.onclick = () => run(command, name);
      return swatch;
    });
    return {
      element: div("cw-swatches", {}, make("span", "", {}, label), ...swatches),
      update({ value }) {
        for (const one of swatches) setAttributes(one, { "aria-pressed": one.value === value });
      },
    };
  },

  field({ command, label }, { run, refocus, isLive }) {
    const input = make("input", "", { enterkeyhint: "go", autocomplete: "off" });
    let shown = "";
    let typing = false;
    let longest = 0;
    // It never narrows, which would pull the next control from under the pointer.
    const fit = () => {
      longest = Math.max(longest, input.value.length);
      setVariables(input, { length: longest });
    };
    const reset = () => {
      typing = false;
      input.value = shown;
      fit();
    };
    input.oninput = () => {
      typing = true;
      fit();
      if (isLive) run(command, input.value);
    };
    input.onfocus = () => input.select();
    input.onblur = reset;
    input.onkeydown = (event) => {
      if (event.key === "Enter" && !event.shiftKey) {
        event.preventDefault();
        shown = input.value;
        if (!isLive) run(command, shown);
        refocus();
      } else if (event.key === "Escape") refocus();
    };
    return {
      element: make("label", "cw-field", {}, label, input),
      update({ value }) {
        shown = String(value ?? "");
        if (!typing) reset();
      },
    };
  },
};

/** Make a row for buttons, and what keeps them in it. */
export function buttonRow(host: Host): [HTMLElement, (controls: Control[]) => void] {
  const row = div("cw-buttons");
  return [row, controlsIn(row, host)];
}

/** Keeps controls in an element. One that stays is not made again, so no press on it is lost. */
export function controlsIn(parent: HTMLElement, host: Host): (controls: Control[]) => void {
  let built = new Map<string, Built>();
  return (controls) => {
    const hadFocus = hasFocus(parent);
    const old = built;
    built = new Map();
    for (const control of controls) {
      const { kind, command, label, icon, place, note } = control;
      const canBeRelabelled = kind === "button" && !icon && !place;
      let key = [kind, command, canBeRelabelled ? "" : label, note].join();
      while (built.has(key)) key += "+";
      const part = old.get(key) ?? BUILDERS[control.kind](control, host);
      part.update?.(control);
      built.set(key, part);
    }
    for (const [key, { element }] of old) if (!built.has(key)) element.remove();
    for (const [index, { element }] of [...built.values()].entries()) {
      const there = parent.children[index] ?? null;
      if (there !== element) parent.insertBefore(element, there);
    }
    if (hadFocus && !hasFocus(parent)) host.refocus();
  };
}
