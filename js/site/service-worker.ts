/**
 * Answers from the network when it can, so that a new version shows at once, and else from a copy
 * of one whole version. `offline.py` puts `SITE` before this, and JupyterLite's own worker after.
 */

declare const SITE: {
  /** The site's folder, from this file's. */
  root: string;
  version: string;
  /** What the front page and the play page need. */
  play: string[];
  /** The rest of the site. */
  notebooks: string[];
};

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** Milliseconds that the network has, to begin an answer that there is a copy of. */
const PATIENCE = 3000;
/** A notebook's kernel downloads this when it starts. */
const KERNEL = /\/pyodide_kernel-[^/]*\.whl$/;

const root = new URL(SITE.root, location.href);
// Several sites may share a host, and the copy of this file in JupyterLite's folder has its own.
const prefix = `courtyard ${location.pathname} `;
const cacheName = prefix + SITE.version;

/** One spelling for each file, with or without its query, its escapes and `.html`. */
function keyOf(name: string): string {
  const file = name.replace(/(^|\/)$/, "$1index.html").replace(/\.html$/, "");
  return `${root}kept/${encodeURIComponent(file)}`;
}

async function keep(name: string): Promise<void> {
  const cache = await caches.open(cacheName);
  if (await cache.match(keyOf(name))) return;
  const address = root + name.split("/").map(encodeURIComponent).join("/");
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} could not be kept.`);
  // Some hosts redirect `play.html` to `play`, and a page can't be opened from such an answer.
  await cache.put(keyOf(name), new Response(response.body, response));
}

/** If this fails, so does the installing, and the copy of the version before stays in use. */
async function keepPlayPage(): Promise<void> {
  for (const name of SITE.play) await keep(name);
}

/** What fails now is tried again when the next kernel starts. */
async function keepEverything(): Promise<void> {
  for (const name of [...SITE.play, ...SITE.notebooks]) await keep(name).catch(console.warn);
}

async function forgetOtherVersions(): Promise<void> {
  for (const name of await caches.keys())
    if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
}

async function answer(request: Request, name: string): Promise<Response> {
  const fetching = fetch(request);
  const answered = fetching.catch(() => null);
  const copy = await caches.match(keyOf(name), { cacheName });
  if (!copy) return fetching;
  const late = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE, null));
  const response = await Promise.race([answered, late]);
  return response && response.status < 400 ? response : copy;
}

function on(type: string, listener: (event: WorkerEvent) => void): void {
  addEventListener(type, listener as EventListener);
}

// In JupyterLite's folder a kernel is waiting for this worker, so nothing may hold it up.
if (SITE.root === "./") on("install", (event) => event.waitUntil(keepPlayPage()));
on("activate", (event) => event.waitUntil(forgetOtherVersions()));
on("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(root.href)) return;
  const name = decodeURIComponent(new URL(request.url).pathname.slice(root.pathname.length));
  event.stopImmediatePropagation();
  event.respondWith(answer(request, name));
  if (KERNEL.test(name)) event.waitUntil(keepEverything());
});
