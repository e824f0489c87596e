/** What anywidget loads afresh for each widget. The rest is unpacked and compiled once a page. */

import type { Bundle, Model } from "./wire";

async function unpack(packed: string) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bundle: Bundle = await new Response(json).json();
  const url = URL.createObjectURL(new Blob([bundle.script], { type: "text/javascript" }));
  const { renderer }: typeof import("./table") = await import(url);
  URL.revokeObjectURL(url);
  return renderer(bundle);
}

const page = globalThis as { courtyardBundles?: Map<string, ReturnType<typeof unpack>> };

export default {
  async render({ model, el }: { model: Model; el: HTMLElement }) {
    const packed = model.get("_bundle");
    page.courtyardBundles ??= new Map();
    const loading = page.courtyardBundles.get(packed) ?? unpack(packed);
    page.courtyardBundles.set(packed, loading);
    return (await loading)(model, el);
  },
};
