/** Shares the window between the felt and the panels, and picks the shape with the larger cards. */

import { boxOf, div, setVariables, whenChanged } from "./dom";
import type { Frame } from "./frame";
import { isFullScreen } from "./fullscreen";
import type { Scene, ShapeName, State } from "./wire";

// In pixels.
const UNIT = { small: 0.5, largest: 1, largestInFullScreen: 1.8 };
const RAIL = { narrowest: 270, forReading: 320, forChart: 390, widest: 440 };
const NARROWEST_WITH_RAIL = 760;
const PANEL = 170;

/** Panels go under the felt only if the cards are then this much larger. */
const WORTH_GOING_UNDER = 1.12;
/** The same for two rows of columns, which along with a panel leave long ones little room. */
const WORTH_TWO_ROWS = 1.25;
/** The same for the low shape, whose columns are harder to read. */
const WORTH_CLOSING_UP = 1.06;

/** The room for the felt and the panels, and the largest card unit that is wanted. */
interface Room {
  width: number;
  height: number;
  largest: number;
}

/** The next table most likely has the same, and is then laid out only once. */
let lastRoom: Room = { width: 0, height: 0, largest: 0 };

/** What the panels want: a height under or over the felt, or else a width beside it. */
interface Needs {
  height: number;
  width: number;
  /** Whether there is so much to read that they take all of the rail, and any felt to spare. */
  all: boolean;
}

function needsOf({ lesson, chart, history }: State, hasList: boolean, room: Room): Needs {
  const forWords = Math.min(Math.max(PANEL, room.height * 0.38), 240);
  if (lesson) return { height: forWords, width: RAIL.forReading, all: true };
  if (chart)
    return { height: Math.max(PANEL, room.height * 0.45), width: RAIL.forChart, all: true };
  if (hasList) return { height: PANEL, width: RAIL.forReading, all: false };
  // A strip comes and goes, so it takes only bare felt, and leaves the cards their size.
  return { height: history?.moves ? PANEL : 0, width: RAIL.narrowest, all: false };
}

function bestFit(scene: Scene, room: Room, needs: Needs) {
  const rails = room.width < NARROWEST_WITH_RAIL ? [0] : [needs.width, 0];
  const fitsOf = (name: ShapeName) =>
    rails.map((rail) => {
      const shape = name === "wide" ? scene : scene[name];
      const down = (rail ? room.height : room.height - needs.height) / shape.least_height;
      const unit = Math.min((room.width - rail) / shape.width, down, room.largest);
      const spare = room.width - shape.width * unit;
      const wanted = Math.min(needs.all ? spare : spare / 2, RAIL.widest);
      let score = unit;
      if (rail) score *= WORTH_GOING_UNDER;
      if (name === "low") score /= WORTH_CLOSING_UP;
      if (needs.height && shape.least_height > scene.least_height) score /= WORTH_TWO_ROWS;
      return { shape: name, unit, rail: rail && Math.max(rail, wanted), score };
    });
  const fits = [...fitsOf("wide"), ...fitsOf("low")];
  if (fits.every(({ unit }) => unit < UNIT.small)) fits.push(...fitsOf("compact"));
  return fits.reduce((best, fit) => (fit.score > best.score ? fit : best));
}

/** While the pointer is on a panel or a slider, nothing above it changes height. */
function holdStill(frame: Frame): void {
  let held: HTMLElement[] = [];
  const hold = (wanted: boolean, withFelt = false) => {
    if (wanted === held.length > 0) return;
    for (const element of held) element.style.minHeight = element.style.maxHeight = "";
    held = wanted
      ? [...frame.rail.querySelectorAll<HTMLElement>(".cw-strip, .cw-strip > div")]
      : [];
    if (withFelt) held.push(frame.felt);
    const heights = held.map((element) => `${boxOf(element).height}px`);
    for (const [index, element] of held.entries()) element.style.minHeight = heights[index] ?? "";
    if (withFelt) frame.felt.style.maxHeight = frame.felt.style.minHeight;
  };
  const underTheFelt = ".cw-table:not(.cw-beside) > .cw-rail, .cw-slider";
  frame.element.onpointerover = ({ target }) =>
    hold(
      (target as Element).closest(".cw-rail, .cw-slider") !== null,
      (target as Element).closest(underTheFelt) !== null,
    );
  frame.element.onpointerleave = () => hold(false);
  frame.onResize.push(() => hold(false));
}

export function addFitting(frame: Frame): void {
  const { element, link } = frame;
  // As large as the table may be. Out of the page it has no size, and the styles alone apply.
  const ruler = div("cw-ruler");
  element.append(ruler);
  let room = lastRoom;

  // A strip that has had rows keeps their room while it works out the next ones.
  let lists: string[] = [];

  // Moves change none of this, so the piles stay where the hand expects them.
  const apply = whenChanged(([fit, needs]: [ReturnType<typeof bestFit>, Needs, Room]) => {
    const taken = fit.rail ? 0 : needs.height;
    setVariables(element, {
      "felt-room": `${room.height - taken}px`,
      commentary: `${needs.height}px`,
      rail: `${fit.rail}px`,
      largest: `${room.largest}px`,
    });
    element.classList.toggle("cw-beside", fit.rail > 0);
    (fit.rail && !needs.all ? frame.rail : frame.status).prepend(frame.score);
    frame.setShape(fit.shape);
  });

  function fit(): void {
    const { scene, strips = {} } = link.state;
    lists = Object.keys(strips).filter((name) => strips[name]?.rows.length || lists.includes(name));
    const needs = needsOf(link.state, lists.length > 0, room);
    if (room.width) apply([bestFit(scene, room, needs), needs, room]);
  }

  frame.watchSize([ruler, frame.toolbar.element], () => {
    // Messages come and go, so the status line is counted at its least.
    const status = Number.parseFloat(getComputedStyle(frame.status).minHeight);
    const height = ruler.offsetHeight - frame.toolbar.element.offsetHeight - status;
    const largest = isFullScreen(element) ? UNIT.largestInFullScreen : UNIT.largest;
    room = { width: ruler.offsetWidth, height, largest };
    if (room.width) lastRoom = room;
    for (const callback of frame.onResize) callback();
    fit();
  });
  // A long caption makes the status line taller, and the rail must end above it.
  frame.watchSize([frame.status], () =>
    setVariables(element, { status: `${frame.status.offsetHeight}px` }),
  );
  frame.painters.push(fit);
  holdStill(frame);
}
