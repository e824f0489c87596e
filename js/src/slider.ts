/** A slider that moves the game as it is dragged, with one request under way at a time. */

import { make, setAttributes, setVariables } from "./dom";
import type { Frame } from "./frame";

export class Slider {
  readonly element: HTMLInputElement;
  #wanted: number | null = null;
  #frame: Frame;
  #command: string;

  constructor(frame: Frame, command: string, label: string) {
    this.#frame = frame;
    this.#command = command;
    this.element = make("input", "cw-slider", { type: "range", "aria-label": label });
    this.element.oninput = () => {
      this.#wanted = this.element.valueAsNumber;
      this.#fill();
      this.#send();
    };
  }

  draw(at: number, last: number): void {
    this.#send();
    if (this.#frame.link.waiting) return;
    setAttributes(this.element, { max: last, "aria-valuetext": `Move ${at} of ${last}` });
    this.element.valueAsNumber = at;
    this.#fill();
  }

  #fill(): void {
    const { valueAsNumber, max } = this.element;
    setVariables(this.element, { share: `${(100 * valueAsNumber) / (Number(max) || 1)}%` });
  }

  #send(): void {
    const wanted = this.#wanted;
    if (wanted === null || this.#frame.link.waiting) return;
    this.#wanted = null;
    this.#frame.run(this.#command, wanted);
  }
}
