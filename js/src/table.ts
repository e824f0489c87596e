/** The entry point that anywidget loads. */

import { addArrival } from "./arrival";
import { hasFocus, make } from "./dom";
import { addFitting } from "./fit";
import { Frame } from "./frame";
import { addClock, addHistory } from "./history";
import { addCommentary } from "./lesson";
import { addLooks } from "./looks";
import { addPicker } from "./picker";
import { addSound } from "./sound";
import { coverStill } from "./still";
import { addStrips } from "./strips";
import type { Art, Looks, Model } from "./wire";

/** Each adds its own elements and painters to a frame, which knows none of them. */
const PARTS = [
  addLooks,
  coverStill,
  addStrips,
  addHistory,
  addClock,
  addCommentary,
  addPicker,
  addSound,
  addFitting,
  addArrival,
];

function build(model: Model, art: Art): Frame {
  const frame = new Frame(model, art);
  for (const add of PARTS) add(frame);
  frame.draw();
  return frame;
}

/** Each widget loads the bundle afresh, so what the page needs only once is kept on the page. */
function oncePerPage<Value>(key: string, create: () => Value): Value {
  const page = globalThis as { courtyardShared?: Map<string, unknown> };
  page.courtyardShared ??= new Map();
  if (!page.courtyardShared.has(key)) page.courtyardShared.set(key, create());
  return page.courtyardShared.get(key) as Value;
}

function unpack(packed: string): Promise<Looks> {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(json).json();
}

/** anywidget would rewrite its `_css` for each widget, and each time the whole page is restyled. */
function addStyles(styles: string, el: HTMLElement): void {
  const sheet = () => make("style", "", {}, styles);
  if (el.getRootNode() instanceof ShadowRoot) el.append(sheet());
  else oncePerPage(styles, () => document.head.appendChild(sheet()));
}

export default {
  async render({ model, el }: { model: Model; el: HTMLElement }) {
    const packed = model.get("_looks");
    const { styles, art } = await oncePerPage(packed, () => unpack(packed));
    addStyles(styles, el);
    // The page's first copy of the bundle is already compiled and warm.
    const warm = oncePerPage(model.get("_esm"), () => build);
    let frame = warm(model, art);
    el.append(frame.element);

    // A table can turn into a lesson and back, and the two have different parts.
    const rebuild = () => {
      const old = frame;
      if (!old.link.state.lesson === !old.element.matches(".cw-lesson")) return;
      const [hadFocus, wasFull] = [hasFocus(old.element), old.element.matches(":fullscreen")];
      old.close();
      frame = warm(model, art);
      frame.painters.push(rebuild);
      old.element.replaceWith(frame.element);
      if (hadFocus) frame.refocus();
      if (wasFull) frame.element.requestFullscreen();
    };
    frame.painters.push(rebuild);
    return () => frame.close();
  },
};
