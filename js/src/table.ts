/** The entry point that anywidget loads. */

import { Frame } from "./frame";
import type { Model } from "./wire";

/** Each widget loads the bundle afresh. The page's first copy of it is already compiled and warm. */
function frameClass(bundle: string): typeof Frame {
  const page = globalThis as { courtyardFrames?: Map<string, typeof Frame> };
  page.courtyardFrames ??= new Map();
  if (!page.courtyardFrames.has(bundle)) page.courtyardFrames.set(bundle, Frame);
  return page.courtyardFrames.get(bundle) ?? Frame;
}

export default {
  render({ model, el }: { model: Model; el: HTMLElement }) {
    const frame = new (frameClass(model.get("_esm")))(model);
    el.append(frame.element);
    return () => frame.link.close();
  },
};
