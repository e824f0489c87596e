/** Full screen: a button on the toolbar, and on a phone an offer under the felt. */

import { iconButton, make } from "./dom";
import type { Frame } from "./frame";

const CORNERS = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";
const FULL = ":is(:fullscreen, [popover])";

export function isFullScreen(table: HTMLElement): boolean {
  return table.matches(FULL);
}

export function enterFullScreen(table: HTMLElement): void {
  // An iPhone has no full screen, and an embedded frame may be refused it. A popover lies over the
  // whole page, whatever is around the table.
  const coverPage = () => {
    table.popover = "manual";
    table.showPopover();
  };
  if (document.fullscreenEnabled) table.requestFullscreen().catch(coverPage);
  else coverPage();
}

function leaveFullScreen(table: HTMLElement): void {
  if (table.popover) table.popover = null;
  else document.exitFullscreen();
}

export function addFullScreen(frame: Frame): void {
  const table = frame.element;
  const button = iconButton("Full screen", CORNERS);
  // The styles show it only in a small window.
  const offer = make("button", "cw-offer", {}, "Play full screen");
  const toggle = () => {
    offer.remove();
    if (isFullScreen(table)) leaveFullScreen(table);
    else enterFullScreen(table);
    frame.refocus();
  };
  button.onclick = offer.onclick = toggle;
  frame.toolbar.add(button);
  frame.status.append(offer);
  frame.painters.push(({ shows_toolbar }) => {
    // Whoever plays on has declined.
    if (frame.link.waiting || !shows_toolbar) offer.remove();
  });
}
