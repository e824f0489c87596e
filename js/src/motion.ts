/** Everything that moves by itself. With reduced motion, nothing does. */

import { boxOf, div } from "./dom";

const GLIDE_MS = 220;
const EASING = "cubic-bezier(.2,.7,.3,1)";
const CONFETTI = 72;

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function halt(card: HTMLElement): void {
  for (const animation of card.getAnimations()) animation.cancel();
  card.classList.remove("cw-flying");
}

/** Slide a card to where it now lies, from `dx`, `dy` pixels away. A late card waits its turn. */
export function glide(card: HTMLElement, dx: number, dy: number, late: boolean): void {
  if (calm() || Math.hypot(dx, dy) < 1) return;
  card.classList.add("cw-flying");
  card.animate(
    { translate: [`${dx}px ${dy}px`, "0 0"] },
    { duration: GLIDE_MS, delay: late ? GLIDE_MS * 0.8 : 0, easing: EASING, fill: "backwards" },
  ).onfinish = () => card.classList.remove("cw-flying");
}

export function turnOver(card: HTMLElement): void {
  if (!calm()) card.animate({ scale: ["0.1 1", "1 1"] }, { duration: GLIDE_MS, easing: EASING });
}

export function shake(card: HTMLElement): void {
  if (!calm()) card.animate({ rotate: ["0deg", "-3deg", "3deg", "-2deg", "0deg"] }, 260);
}

/** Throw copies of the given cards across the board, for about three seconds. */
export function celebrate(board: HTMLElement, cards: HTMLElement[]): void {
  if (calm()) return;
  const sky = div("cw-confetti", { "aria-hidden": true });
  const frame = boxOf(board);
  const flights = cards.slice(0, CONFETTI).map((card, index) => {
    const from = boxOf(card.parentElement ?? card);
    const copy = div("cw-card");
    copy.innerHTML = card.innerHTML;
    copy.style.color = card.style.color;
    sky.append(copy);
    const [x, y] = [from.left - frame.left, from.top - frame.top];
    const drift = Math.random() * frame.width - x;
    const spin = (Math.random() - 0.5) * 540;
    const floor = frame.height - from.height;
    const heights = [y, floor, floor * (0.2 + Math.random() * 0.4), floor];
    const frames = heights.map((height, bounce) => ({
      transform: `translate(${x + (drift * bounce) / 3}px,${height}px) rotate(${(spin * bounce) / 3}deg)`,
      opacity: bounce < 3 ? 1 : 0,
      easing: bounce === 1 ? "ease-out" : "ease-in",
    }));
    return copy.animate(frames, { duration: 1500, delay: GLIDE_MS + index * 22 }).finished;
  });
  board.append(sky);
  Promise.allSettled(flights).then(() => sky.remove());
}
