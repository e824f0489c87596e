/** The entry point that anywidget loads. */

import { Frame } from "./frame";
import type { Model } from "./wire";

export default {
  render({ model, el }: { model: Model; el: HTMLElement }) {
    const frame = new Frame(model);
    el.append(frame.element);
    return () => frame.link.close();
  },
};
