/** A table that has just appeared: it comes wholly into view, and its keys go to it. */

import type { Frame } from "./frame";
import { isTyping } from "./keys";

/** Milliseconds. Later, it is the reader who has scrolled to the table. */
const JUST_APPEARED = 1000;

let listening: AbortController | undefined;

/**
 * Running a cell leaves the focus with the notebook, where `d d` deletes a cell. Taking it would
 * stop Shift+Enter from going on to the next cell, so it is taken only if a play key comes next.
 */
function catchPlayKey(frame: Frame): void {
  listening?.abort();
  const mine = new AbortController();
  listening = mine;
  const options = { capture: true, signal: mine.signal };
  const onKey = (event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    const target = event.composedPath()[0] as Element;
    const isElsewhere = isTyping(target) || target.closest(".cw-table");
    if (ctrlKey || metaKey || altKey || isElsewhere || !frame.usesLetter(key)) return mine.abort();
    event.preventDefault();
    event.stopImmediatePropagation();
    if (frame.closed.aborted) return; // its cell is running, and a new table is on its way
    mine.abort();
    frame.refocus();
    frame.press(key);
  };
  addEventListener("keydown", onKey, options);
  addEventListener("pointerdown", () => mine.abort(), options);
}

export function addArrival(frame: Frame): void {
  const { element } = frame;
  const observer = new IntersectionObserver((entries) => {
    if (!entries.at(-1)?.isIntersecting) return;
    observer.disconnect();
    element.scrollIntoView({ block: "nearest" });
    catchPlayKey(frame);
  });
  // One that comes with the page, on a reload, leaves the reader at the top.
  if (navigator.userActivation?.hasBeenActive) observer.observe(element);
  setTimeout(() => observer.disconnect(), JUST_APPEARED);
  element.addEventListener("keydown", ({ key, shiftKey }) => {
    if (key === "Enter" && shiftKey) catchPlayKey(frame);
  });
}
