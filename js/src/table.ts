/** The entry point that `loader.ts` unpacks. */

import { addArrival } from "./arrival";
import { hasFocus, make } from "./dom";
import { addFinding } from "./find";
import { addFitting } from "./fit";
import { Frame } from "./frame";
import { addFullScreen, enterFullScreen, isFullScreen } from "./fullscreen";
import { addClock, addHistory } from "./history";
import { addCommentary } from "./lesson";
import { addLooks } from "./looks";
import { addPicker } from "./picker";
import { addSound } from "./sound";
import { coverStill } from "./still";
import { addStrips } from "./strips";
import type { Art, Bundle, Model } from "./wire";

/** Each adds its own elements and painters to a frame, which knows none of them. */
const PARTS = [
  addLooks,
  coverStill,
  addStrips,
  addHistory,
  addClock,
  addCommentary,
  addPicker,
  addFinding,
  addSound,
  addFullScreen,
  addFitting,
  addArrival,
];

function build(model: Model, art: Art): Frame {
  const frame = new Frame(model, art);
  for (const add of PARTS) add(frame);
  frame.draw();
  return frame;
}

function render(model: Model, el: HTMLElement, art: Art): () => void {
  let frame = build(model, art);
  el.append(frame.element);

  // A table can turn into a lesson and back, and the two have different parts.
  const rebuild = () => {
    const old = frame;
    if (!old.link.state.lesson === !old.element.matches(".cw-lesson")) return;
    const [hadFocus, wasFull] = [hasFocus(old.element), isFullScreen(old.element)];
    old.close();
    frame = build(model, art);
    frame.painters.push(rebuild);
    old.element.replaceWith(frame.element);
    if (hadFocus) frame.refocus();
    if (wasFull) enterFullScreen(frame.element);
  };
  frame.painters.push(rebuild);
  return () => frame.close();
}

export function renderer({ styles, art }: Omit<Bundle, "script">) {
  // anywidget would rewrite its `_css` for each widget, and each time the whole page is restyled.
  const sheet = make("style", "", {}, styles);
  return (model: Model, el: HTMLElement) => {
    if (el.getRootNode() instanceof ShadowRoot) el.append(sheet.cloneNode(true));
    else if (!sheet.isConnected) document.head.append(sheet);
    return render(model, el, art);
  };
}
