/** Draws the controls that Python lists. To add a kind of control, add to `BUILDERS`. */

import { hasFocus, iconButton, make, setAttributes, whenChanged } from "./dom";
import type { Control } from "./wire";

export type Run = (command: string, value?: unknown) => void;

interface Built {
  element: HTMLElement;
  update?(control: Control): void;
}

const DOTS = "M5 11a1 1 0 1 0 .01 0M12 11a1 1 0 1 0 .01 0M19 11a1 1 0 1 0 .01 0";

export function button(control: Control, run: Run): HTMLButtonElement {
  const { icon, label, key } = control;
  const element = icon ? iconButton(label, icon) : make("button", "", {}, label);
  if (key) element.title = `${label} (${key.toUpperCase()})`;
  element.onclick = () => run(control.command);
  return element;
}

export const BUILDERS: Record<Control["kind"], (control: Control, run: Run) => Built> = {
  gap: () => ({ element: make("span", "cw-gap") }),

  button(control, run) {
    const element = button(control, run);
    // A button that is really disabled drops the focus, and the next key goes to the notebook.
    return {
      element,
      update: ({ enabled }) => setAttributes(element, { "aria-disabled": !enabled }),
    };
  },

  toggle(control, run) {
    const element = button(control, (command) => run(command, element.ariaPressed !== "true"));
    return { element, update: ({ value }) => setAttributes(element, { "aria-pressed": value }) };
  },

  select({ command, label }, run) {
    const element = make("select", "", { "aria-label": label });
    element.onchange = () => run(command, element.value);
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

  field({ command, label }, run) {
    const input = make("input", "", { enterkeyhint: "go", autocomplete: "off" });
    let shown = "";
    let typing = false;
    const fit = () => input.style.setProperty("--length", String(input.value.length));
    const reset = () => {
      typing = false;
      input.value = shown;
      fit();
    };
    input.oninput = () => {
      typing = true;
      fit();
    };
    input.onfocus = () => input.select();
    input.onblur = reset;
    input.onkeydown = ({ key }) => {
      if (key !== "Enter") return;
      typing = false;
      run(command, input.value);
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

export class Toolbar {
  readonly element = make("div", "cw-toolbar", { role: "group", "aria-label": "Controls" });
  private more = iconButton("More", DOTS);
  private menu = make("div", "cw-menu");
  private built: Built[] = [];
  private shape = "";

  /** `refocus` gives the focus a home when the control that has it goes away. */
  constructor(
    private run: Run,
    private refocus: () => void,
  ) {
    this.showMenu(false);
    this.more.onclick = () => this.showMenu(this.more.ariaExpanded !== "true");
    this.element.addEventListener("focusout", ({ relatedTarget }) => {
      if (!this.element.contains(relatedTarget as Node | null)) this.showMenu(false);
    });
  }

  showMenu(open: boolean): void {
    const hadFocus = hasFocus(this.menu);
    this.more.ariaExpanded = String(open);
    if (hadFocus && !open) this.refocus();
    this.menu.hidden = !open;
  }

  draw(controls: Control[]): void {
    const shape = controls.map((c) => [c.kind, c.command, c.label, c.icon, c.in_menu]).join();
    if (shape !== this.shape) this.build(controls);
    this.shape = shape;
    for (const [index, control] of controls.entries()) this.built[index]?.update?.(control);
  }

  private build(controls: Control[]): void {
    if (hasFocus(this.element)) this.refocus();
    const run: Run = (command, value) => {
      this.showMenu(false);
      this.run(command, value);
    };
    this.element.replaceChildren();
    this.menu.replaceChildren();
    this.built = controls.map((control) => {
      const built = BUILDERS[control.kind](control, run);
      (control.in_menu ? this.menu : this.element).append(built.element);
      return built;
    });
    this.element.append(this.more, this.menu);
  }
}
