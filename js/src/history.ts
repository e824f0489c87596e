/** The slider under the felt, the list of moves, and the clock. */

import { definitions } from "./dialog";
import { div, hasFocus, make, setAttributes, whenChanged } from "./dom";
import type { Frame } from "./frame";
import { Slider } from "./slider";
import type { History, State } from "./wire";

export function addHistory(frame: Frame): void {
  if (!frame.link.state.history) return;
  const slider = new Slider(frame, "go_to", "History");
  const list = div("cw-moves", { role: "group", "aria-label": "Moves" });
  frame.status.before(slider.element);
  frame.rail.append(list);

  function showCurrent(): void {
    if (list.matches(":hover")) return;
    const top = list.querySelector<HTMLElement>("[aria-current]")?.offsetTop ?? 0;
    list.scrollTop = top - Math.min(30, list.clientHeight / 2 - 12);
  }
  // It has no size until it is in the page, and gives up room to the panels.
  frame.watchSize([list], showCurrent);

  const drawList = whenChanged(({ at, first, moves, tree }: History) => {
    const hadFocus = hasFocus(list);
    list.hidden = !moves;
    const labels = moves ?? [];
    while (list.children.length > labels.length) list.lastChild?.remove();
    while (list.children.length < labels.length) list.append(make("button"));
    for (const [index, button] of list.querySelectorAll("button").entries()) {
      const number = first + index;
      const node = tree?.[index];
      const text = node ? `${labels[index]}` : `${number}. ${labels[index]}`;
      if (button.textContent !== text) button.textContent = text;
      button.onclick = () => (node ? frame.run("visit", node.id) : frame.run("go_to", number));
      // One stop for Tab: the slider is the way through the moves by keyboard.
      const tabindex = node?.stop || (!node && number === Math.max(at, first)) ? 0 : -1;
      const state = { class: node?.style ?? (number > at ? "cw-undone" : null), tabindex };
      const isCurrent = node ? node.current : number === at;
      setAttributes(button, { ...state, "aria-current": isCurrent ? "step" : null });
    }
    if (hadFocus && !hasFocus(list)) frame.refocus();
    else if (moves) showCurrent();
  });

  frame.painters.push(({ history }) => {
    if (!history) return;
    slider.draw(history.at, history.last);
    drawList(history);
  });
}

export function addClock(frame: Frame): void {
  const face = div("cw-clock");
  frame.score.append(face);
  const show = whenChanged((time: string) =>
    face.replaceChildren(definitions({ Time: time }, "cw-facts")),
  );
  let timer = 0;

  const start = whenChanged((clock: State["clock"]) => {
    clearTimeout(timer);
    face.hidden = !clock;
    if (!clock) return;
    const began = performance.now();
    const tick = () => {
      const now = Math.min(clock.seconds + (performance.now() - began) / 1000, clock.until);
      show(`${Math.floor(now / 60)}:${String(Math.floor(now % 60)).padStart(2, "0")}`);
      if (now < clock.until && frame.link.health !== "gone")
        timer = setTimeout(tick, 1000 * (1 - (now % 1)));
    };
    tick();
  });
  frame.closed.addEventListener("abort", () => clearTimeout(timer));
  frame.painters.push(({ clock }) => start(clock ?? null));
}
