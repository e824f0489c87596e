/** A slider that moves the game as it is dragged, with one request under way at a time. */

import { make, setAttributes, setVariables } from "./dom";
import type { Frame } from "./frame";

export class Slider {
  readonly element: HTMLInputElement;
  private wanted: number | null = null;

  constructor(
    private frame: Frame,
    private command: string,
    label: string,
  ) {
    this.element = make("input", "cw-slider", { type: "range", "aria-label": label });
    this.element.oninput = () => {
      this.wanted = this.element.valueAsNumber;
      this.fill();
      this.send();
    };
  }

  draw(at: number, last: number): void {
    this.send();
    if (this.frame.link.waiting) return;
    setAttributes(this.element, { max: last, "aria-valuetext": `Move ${at} of ${last}` });
    this.element.valueAsNumber = at;
    this.fill();
  }

  private fill(): void {
    const { valueAsNumber, max } = this.element;
    setVariables(this.element, { share: `${(100 * valueAsNumber) / (Number(max) || 1)}%` });
  }

  private send(): void {
    const { wanted } = this;
    if (wanted === null || this.frame.link.waiting) return;
    this.wanted = null;
    this.frame.run(this.command, wanted);
  }
}
