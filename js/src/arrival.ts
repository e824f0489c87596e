/** A table that has just appeared: it comes wholly into view, and a player's keys go to it. */

import { boxOf, bringIntoView } from "./dom";
import type { Frame } from "./frame";
import { isTyping, keyOf } from "./keys";

/** Milliseconds. Later, it is the reader who has scrolled to the table. */
const JUST_APPEARED = 1000;

/** Keys that the table could use, but that someone at work on code needs for moving about. */
const FOR_A_PROGRAMMER = /^(Enter|ArrowUp|ArrowDown|[ajkrs0-9])$/;
const STEPS_BETWEEN_CELLS = /^(ArrowUp|ArrowDown)$/;
const CODE_CELL = ".jp-CodeCell";

let listening: AbortController | undefined;
/** Whether a player has pressed Shift+Enter on a table, and its next one has yet to come. */
let isRunningAgain = false;

function isOnScreen(element: Element): boolean {
  const { top, bottom } = boxOf(element);
  return bottom > 0 && top < innerHeight;
}

/** Whether the notebook has several code cells, and one of them is selected. */
function isAtWork(target: Element): boolean {
  const cells = target.closest(".jp-Notebook")?.querySelectorAll(CODE_CELL);
  return target.closest(CODE_CELL) !== null && (cells?.length ?? 0) > 1;
}

/**
 * Running a cell leaves the focus with the notebook, where `d d` deletes a cell. Taking the focus
 * would stop Shift+Enter from going on to the next cell, so the table waits for one of its own keys.
 * It stops waiting at a click, or once the notebook has obeyed a key.
 */
function awaitPlayKey(frame: Frame, wasPlaying: boolean): void {
  listening?.abort();
  const mine = new AbortController();
  listening = mine;
  let passedOn: KeyboardEvent | undefined;

  const onKey = (event: KeyboardEvent) => {
    const key = keyOf(event);
    const target = event.composedPath()[0] as Element;
    const isElsewhere = isTyping(target) || target.closest(".cw-table, dialog, [role=menu]");
    const runsCell = key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey);
    if (passedOn?.defaultPrevented || isElsewhere || runsCell) return mine.abort();
    if (event.ctrlKey || event.metaKey || event.altKey) return;

    // If it is closed, its cell is running, and a new table is on its way.
    const isClosed = frame.closed.aborted;
    const isInReach = isClosed ? key.length === 1 : isOnScreen(frame.element);
    const isForWork = !wasPlaying && isAtWork(target) && FOR_A_PROGRAMMER.test(key);
    if (!isInReach || isForWork || !frame.usesKey(key)) {
      if (!STEPS_BETWEEN_CELLS.test(key) && key !== "Escape") passedOn = event;
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
    if (isClosed) return;
    mine.abort();
    frame.refocus();
    // Whoever pressed Enter cannot see the cursor yet, so it is only shown.
    if (key === "Enter" || key === " ") frame.board.element.classList.add("cw-keyboard");
    else frame.press(key);
  };
  const options = { capture: true, signal: mine.signal };
  addEventListener("keydown", onKey, options);
  addEventListener("pointerdown", () => mine.abort(), options);
}

export function addArrival(frame: Frame): void {
  const { element } = frame;
  const observer = new IntersectionObserver((entries) => {
    setTimeout(() => observer.disconnect(), JUST_APPEARED);
    if (!entries.at(-1)?.isIntersecting) return;
    observer.disconnect();
    // A second table of one output would push the first off the screen.
    const first = element.closest(".jp-OutputArea")?.querySelector(".cw-table");
    if (first && first !== element) return;
    bringIntoView(element);
    if (frame.link.state.interactive) awaitPlayKey(frame, isRunningAgain);
    isRunningAgain = false;
  });
  // One that comes with the page, on a reload, leaves the reader at the top.
  if (navigator.userActivation?.hasBeenActive) observer.observe(element);
  element.addEventListener("keydown", ({ key, shiftKey }) => {
    if (key !== "Enter" || !shiftKey) return;
    isRunningAgain = true;
    awaitPlayKey(frame, true);
  });
}
