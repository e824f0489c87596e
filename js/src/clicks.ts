/** A double-click does one thing, whatever its first click has brought under the pointer. */

/** How far, in pixels, a press may wander and still be a tap. */
export const WOBBLE = 10;
const DOUBLE_TAP_MS = 350;

/** Calls back with whether a tap that has just ended was the second of a pair. */
export type AskIfSecond = (tap: PointerEvent, answer: (isSecond: boolean) => void) => void;

export function watchClicks(table: HTMLElement, refocus: () => void): AskIfSecond {
  let [previous, latest]: (PointerEvent | undefined)[] = [];
  let pressed: Element | null = null;
  let waiting: ((isSecond: boolean) => void) | null = null;

  const onRelease = (event: PointerEvent) => {
    [previous, latest, waiting] = [latest, event, null];
  };
  const onClick = (event: MouseEvent) => {
    waiting?.(event.detail % 2 === 0);
    waiting = null;
    const control = (event.target as Element).closest("button, tr");
    if (event.detail > 1 && control && control !== pressed) event.stopPropagation();
    else pressed = control;
  };
  table.addEventListener("pointerup", onRelease, true);
  table.addEventListener("click", onClick, true);

  // Left on a button that was clicked, the focus would make Enter and Space press it again.
  table.addEventListener("click", ({ target, detail }) => {
    const button = (target as Element).closest("button");
    const opens = '[aria-expanded="true"], .cw-menu *, .cw-dialog *';
    if (detail && button?.matches(":focus") && !button.matches(opens)) refocus();
  });

  return (tap, answer) => {
    if (!previous || Math.hypot(tap.x - previous.x, tap.y - previous.y) > WOBBLE) answer(false);
    else if (tap.pointerType !== "mouse")
      answer(tap.timeStamp - previous.timeStamp < DOUBLE_TAP_MS);
    else if (tap.button || tap.ctrlKey) answer(false);
    // Only the click that follows tells the count, by the user's own double-click speed.
    else waiting = answer;
  };
}
