/** A lesson's commentary, beside or above the felt, and the arrow keys that step through it. */

import { buttonRow } from "./controls";
import { div, make, setAttributes, whenChanged } from "./dom";
import type { Frame } from "./frame";

const STEPS: Record<string, string> = { ArrowLeft: "back", ArrowRight: "forward" };

const KEY_HELP: Record<string, string> = {
  "← →": "Step back or forward. While the cursor shows, go to the previous or next pile",
  Escape: "Put the cards back, show or hide the cursor, or close this",
};

export function addCommentary(frame: Frame): void {
  if (!frame.link.state.lesson) return;
  const title = div("cw-lesson-title");
  const words = div("cw-prose", { "aria-live": "polite", tabindex: 0 });
  const [buttons, drawButtons] = buttonRow(frame);
  const panel = div("cw-commentary", {}, title, words, buttons);

  let said = "";
  const drawWords = whenChanged(([headline, html]: [string, string]) => {
    words.innerHTML = html; // Python has made it safe
    if (headline) words.prepend(make("strong", "cw-headline", {}, headline));
    // What is added to the same words, such as a hint, is what there is to read.
    if (said) words.scrollTop = html.startsWith(said) ? words.scrollHeight : 0;
    said = html;
  });
  frame.painters.push(({ lesson }) => {
    if (!lesson) return;
    title.textContent = lesson.title;
    setAttributes(panel, { "data-tone": lesson.tone });
    drawWords([lesson.headline, lesson.html]);
    drawButtons(lesson.buttons);
  });

  Object.assign(frame.keyHelp, KEY_HELP);
  frame.element.classList.add("cw-lesson");
  frame.felt.before(panel);
  frame.keyTakers.push((key) => step(frame, key));
}

/** While the cursor is on the cards, the arrow keys are its own. Escape shows and hides it. */
function step({ board, run }: Frame, key: string): boolean {
  const cursorShows = board.element.matches(".cw-keyboard:focus");
  const hides = key === "Escape" && cursorShows && !board.held;
  if (hides) board.element.classList.remove("cw-keyboard");
  const command = cursorShows ? undefined : STEPS[key];
  if (command) run(command);
  return hides || command !== undefined;
}
