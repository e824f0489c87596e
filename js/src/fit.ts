/** Shares the window between the felt and the panels, and picks the shape with the larger cards. */

import { make, setVariables, whenChanged } from "./dom";
import type { Frame } from "./frame";
import type { Shape, State } from "./wire";

// In pixels.
const UNIT = { small: 0.5, largest: 0.86, largestInFullScreen: 1.8 };
const RAIL = { narrowest: 270, forLessons: 320, widest: 440 };
const NARROWEST_WITH_RAIL = 760;
const STRIP = 44;
const PANEL = 170;

/** Panels go under the felt only if the cards are then this much larger. */
const WORTH_GOING_UNDER = 1.12;

/** The room for the felt and the panels, and the largest card unit that is wanted. */
interface Room {
  width: number;
  height: number;
  largest: number;
}

/** The next table most likely has the same, and is then laid out only once. */
let lastRoom: Room = { width: 0, height: 0, largest: 0 };

/** The height that panels would take from the felt, if they lay under or over it. */
function panelHeight({ lesson, chart, history, strips = {} }: State, room: Room): number {
  if (lesson) return Math.min(Math.max(PANEL, room.height * 0.38), 240);
  const hasRows = Object.values(strips).some((strip) => strip.rows.length);
  return chart || hasRows || history?.moves ? PANEL : STRIP;
}

function bestFit(state: State, room: Room, panels: number) {
  const { scene, lesson } = state;
  const leastRail = lesson ? RAIL.forLessons : RAIL.narrowest;
  const rails = room.width < NARROWEST_WITH_RAIL ? [0] : [leastRail, 0];
  const fitsOf = (shape: Shape) =>
    rails.map((rail) => {
      const down = (rail ? room.height : room.height - panels) / shape.least_height;
      const unit = Math.min((room.width - rail) / shape.width, down, room.largest);
      const spare = room.width - shape.width * unit;
      // The cards stay in the middle, unless there is much to read beside them.
      const wanted = Math.min(lesson || state.chart ? spare : spare / 2, RAIL.widest);
      const score = rail ? unit * WORTH_GOING_UNDER : unit;
      return { compact: shape !== scene, unit, rail: rail && Math.max(rail, wanted), score };
    });
  const fits = fitsOf(scene);
  if (fits.every(({ unit }) => unit < UNIT.small)) fits.push(...fitsOf(scene.compact));
  return fits.reduce((best, fit) => (fit.score > best.score ? fit : best));
}

/** While the pointer is on a control under the felt, nothing above that control changes height. */
function holdStill(frame: Frame): void {
  let held: HTMLElement[] = [];
  const hold = (wanted: boolean) => {
    if (wanted === held.length > 0) return;
    for (const element of held) element.style.minHeight = element.style.maxHeight = "";
    held = wanted ? [frame.felt, ...frame.rail.querySelectorAll<HTMLElement>(".cw-strip")] : [];
    const heights = held.map((element) => `${element.getBoundingClientRect().height}px`);
    for (const [index, element] of held.entries()) element.style.minHeight = heights[index] ?? "";
    if (wanted) frame.felt.style.maxHeight = frame.felt.style.minHeight;
  };
  frame.element.onpointerover = ({ target }) =>
    hold((target as Element).closest(".cw-rail, .cw-slider") !== null);
  frame.element.onpointerleave = () => hold(false);
  frame.onResize.push(() => hold(false));
}

export function addFitting(frame: Frame): void {
  const { element, link } = frame;
  // As large as the table may be. Out of the page it has no size, and the styles alone apply.
  const ruler = make("div", "cw-ruler");
  element.append(ruler);
  let room = lastRoom;

  // Moves change none of this, so the piles stay where the hand expects them.
  const apply = whenChanged((fit: ReturnType<typeof bestFit> & Room & { panels: number }) => {
    const { lesson } = link.state;
    setVariables(element, {
      // A strip comes and goes, so it takes only bare felt, and leaves the cards their size.
      "felt-room": `${fit.height - (fit.rail || fit.panels === STRIP ? 0 : fit.panels)}px`,
      commentary: `${fit.panels}px`,
      rail: `${fit.rail}px`,
      largest: `${fit.largest}px`,
    });
    element.classList.toggle("cw-beside", fit.rail > 0);
    element.classList.toggle("cw-small", fit.unit < UNIT.small);
    (fit.rail && !lesson ? frame.rail : frame.status).prepend(frame.score);
    frame.setCompact(fit.compact);
  });

  function fit(): void {
    const panels = panelHeight(link.state, room);
    if (room.width) apply({ ...bestFit(link.state, room, panels), ...room, panels });
  }

  const observer = new ResizeObserver(() => {
    // Messages come and go, so the status line is counted at its least.
    const status = Number.parseFloat(getComputedStyle(frame.status).minHeight);
    const height = ruler.offsetHeight - frame.toolbar.element.offsetHeight - status;
    const largest = element.matches(":fullscreen") ? UNIT.largestInFullScreen : UNIT.largest;
    room = { width: ruler.offsetWidth, height, largest };
    if (room.width) lastRoom = room;
    for (const callback of frame.onResize) callback();
    fit();
  });
  observer.observe(ruler);
  observer.observe(frame.toolbar.element);
  frame.closed.addEventListener("abort", () => observer.disconnect());
  frame.painters.push(fit);
  holdStill(frame);
}
