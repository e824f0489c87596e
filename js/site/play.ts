/** The play page: the table at once, then Python in a worker, and last the coach. */

import { countingFetch, DOWNLOAD_FAILED, fetchText } from "./download";
import type { FromWorker, Openings, Site, ToWorker } from "./messages";
import { PageModel } from "./model";
import { keepForOffline } from "./offline";
import { copyLink, showInAddress } from "./sharing";

const part = (id: string) => document.getElementById(id) as HTMLElement;
const beside = (name: string) => new URL(name, import.meta.url).href;
const percent = (share: number) => `${Math.floor(share * 100)}%`;

const site: Site = JSON.parse(part("site").textContent);
const query = new URLSearchParams(location.search);
const lesson = query.get("lesson");
let hasFailed = false;

function tell(notice: string): void {
  part("notice").hidden = false;
  part("notice-text").textContent = notice;
}

/** Only the first failure is shown, as others follow from it. */
function fail(reason: string, canRetry = true): void {
  if (hasFailed) return;
  hasFailed = true;
  part("table").inert = part("progress").hidden = true;
  part("waiting").hidden = false;
  part("news").textContent = reason;
  part("retry").hidden = !canRetry;
}

function showProgress(news: string, share?: number): void {
  if (hasFailed) return;
  part("news").textContent = news;
  if (share === undefined) part("progress").removeAttribute("value");
  else part("progress").setAttribute("value", `${share}`);
}

/** Draw the game that is likely to come, face down. Returns what draws another in its place. */
async function layTable(): Promise<(model: PageModel) => void> {
  const [{ renderer }, styles, openings] = await Promise.all([
    import(beside("table.js")) as Promise<typeof import("../src/table")>,
    fetchText(beside("table.css")),
    fetchText(beside("openings.json")),
  ]);
  const { art, state, scenes }: Openings = JSON.parse(openings);
  const render = renderer({ art, styles });
  const game = site.lessons[lesson ?? ""] ?? query.get("game") ?? query.get("practice");
  const scene = new Map(Object.entries(scenes)).get(game ?? "") ?? state.scene;
  const close = render(new PageModel({ ...state, scene }, () => {}), part("table"));
  return (model) => {
    close();
    part("table").replaceChildren();
    render(model, part("table"));
  };
}

/** If this fails, the worker tries again when the coach is asked for. */
async function downloadCoach(onProgress: (share: number) => void): Promise<ArrayBuffer[]> {
  const counted = countingFetch(site.coach.bytes, onProgress, () => {});
  return Promise.all(site.coach.addresses.map(async (file) => (await counted(file)).arrayBuffer()));
}

async function play(): Promise<void> {
  const worker = new Worker(beside("worker.js"), { type: "module" });
  const send = (message: ToWorker) => worker.postMessage(message);
  let model: PageModel | undefined;

  async function fetchCoach(): Promise<void> {
    const show = (share: number) => {
      part("coach").textContent = `Fetching the coach: ${percent(share)}`;
    };
    send({ coach: await downloadCoach(show).catch(() => []) });
    part("coach").textContent = "";
  }

  async function sitDown(first: PageModel): Promise<void> {
    model = first;
    (await drawing)(first);
    part("waiting").hidden = true;
    part("table").inert = part("share").hidden = false;
    document.querySelector<HTMLElement>(".cw-board")?.focus();
    await (fetchingCoach ?? fetchCoach());
    keepForOffline(site.jupyter);
  }

  worker.onerror = () => fail(model ? "Something went wrong in this page." : DOWNLOAD_FAILED);
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    const { progress, state, reply, links, notice, failure } = data;
    if (progress === 1) showProgress("Starting Python…");
    else if (progress) showProgress(`Downloading Python: ${percent(progress)}`, progress);
    if (state && model) model.show(state);
    else if (state) sitDown(new PageModel(state, (request) => send({ request })));
    if (reply) model?.reply(reply);
    if (links) copyLink(links);
    if (data.query) showInAddress(data.query);
    if (notice) tell(notice);
    if (failure) fail(failure);
  };
  const file = lesson?.split("/").map(encodeURIComponent).join("/");
  send({
    start: { site, address: location.href, lesson: file ? `${site.jupyter}files/${file}` : null },
  });
  part("share").onclick = () => send({ request: { command: "links" } });
  // The coach sets Practice's first question.
  const fetchingCoach = query.has("practice") ? fetchCoach() : null;
  const drawing = layTable();
  await drawing;
}

part("dismiss").onclick = () => {
  part("notice").hidden = true;
};
// A link that is pasted over this page's own address may differ only in its fragment.
addEventListener("hashchange", () => location.reload());

if (lesson === null || Object.hasOwn(site.lessons, lesson))
  play().catch(() => fail(DOWNLOAD_FAILED));
else fail("This site has no such lesson.", false);
