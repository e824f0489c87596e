/** The page's address, the Copy link button, and the note that it opens. */

import type { Links } from "./messages";

const note = document.querySelector("#link") as HTMLElement;
const outcome = note.querySelector("strong") as HTMLElement;
const box = note.querySelector("textarea") as HTMLTextAreaElement;
const withMoves = note.querySelector("input") as HTMLInputElement;

function addressOf(query: Links["query"], fragment = ""): string {
  const address = new URL(`?${new URLSearchParams(query)}`, location.href);
  address.hash = fragment;
  return address.href;
}

export function showInAddress(query: Links["query"]): void {
  // Browsers limit how often the address may be replaced.
  if (addressOf(query) !== location.href) history.replaceState(null, "", addressOf(query));
}

export function copyLink({ query, deal, game }: Links): void {
  const copy = async () => {
    box.value = addressOf(query, (withMoves.checked && game) || deal);
    // The clipboard is closed to pages served over plain HTTP.
    try {
      await navigator.clipboard.writeText(box.value);
      outcome.textContent = "Link copied";
    } catch {
      outcome.textContent = "Copy this link";
      box.select();
    }
  };
  (withMoves.parentElement as HTMLElement).hidden = !game;
  withMoves.onchange = copy;
  note.showPopover();
  copy();
}
