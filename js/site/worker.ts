/** Runs Python away from the page, so that cards move smoothly whatever it is doing. */

import { countingFetch, DOWNLOAD_FAILED, fetchText } from "./download";
import type { FromWorker, Start, ToWorker } from "./messages";
import { type FileSystem, Storage } from "./storage";

const NOT_KEPT = "Your games are not being kept: this browser's storage is full or turned off.";

/** The part of Pyodide that is used here. */
interface Pyodide {
  FS: FileSystem;
  unpackArchive(archive: ArrayBuffer, format: "wheel"): void;
  pyimport(name: "courtyard_widget.widget.site.visit"): {
    KEPT: Iterable<string>;
    Visit(query: string, fragment: string, lesson: string, post: (json: string) => void): Visit;
  };
  pyimport(name: "courtyard_widget._support.scheduler"): { URGENT: { set(): void; clear(): void } };
  pyimport(name: "courtyard_widget.widget.site.downloads"): {
    Downloads(fetch: () => ArrayBuffer[]): { prepare(): void };
  };
}

interface Visit {
  receive(json: string): void;
}

const post = (message: FromWorker) => postMessage(message);

let coach: ArrayBuffer[] = [];
let onCoach = () => {};
const coachHasComeOrFailed = new Promise<void>((resolve) => {
  onCoach = resolve;
});
let onMessage: (message: ToWorker) => unknown = ({ start }) => start && begin(start);
let turns: Promise<unknown> = Promise.resolve();

/** Requests, answers and storing each wait for those before them. */
function inTurn(action: () => unknown): void {
  turns = turns.then(action).catch((error) => {
    console.error(error);
    post({ failure: "Something went wrong in this page." });
  });
}

/** Download at once, since Python can't wait in any other way. A failure gives no files. */
function fetchNow(addresses: URL[]): ArrayBuffer[] {
  try {
    return addresses.map((address) => {
      const request = new XMLHttpRequest();
      request.open("GET", address, false);
      request.responseType = "arraybuffer";
      request.send();
      if (request.status !== 200) throw new Error(request.statusText);
      return request.response;
    });
  } catch {
    return [];
  }
}

async function download({ site, address, lesson }: Start) {
  const failed = () => post({ failure: DOWNLOAD_FAILED });
  // Pyodide uses it too. Left to itself, it would wait for ever for a file that has failed.
  globalThis.fetch = countingFetch(site.bytes, (progress) => post({ progress }), failed);
  const core = new URL(site.pyodide, address).href;
  const loading = Promise.all([
    import(`${core}pyodide.mjs`).then(
      ({ loadPyodide }): Pyodide => loadPyodide({ indexURL: core }),
    ),
    fetch(new URL(site.python, address)).then((response) => response.arrayBuffer()),
    lesson ? fetchText(new URL(lesson, address)) : "",
  ]);
  loading.catch(failed);
  return loading;
}

async function begin(start: Start): Promise<void> {
  const { site, address } = start;
  const [pyodide, python, lesson] = await download(start);
  pyodide.unpackArchive(python, "wheel");
  const fetchCoach = () =>
    coach.length ? coach : fetchNow(site.coach.addresses.map((file) => new URL(file, address)));
  const downloads = pyodide
    .pyimport("courtyard_widget.widget.site.downloads")
    .Downloads(fetchCoach);
  const { KEPT, Visit } = pyodide.pyimport("courtyard_widget.widget.site.visit");
  const storage = new Storage(new URL(site.jupyter, address).pathname, pyodide.FS, [...KEPT]);
  const { URGENT } = pyodide.pyimport("courtyard_widget._support.scheduler");
  let hasWarned = false;

  async function synchronise(): Promise<void> {
    URGENT.set();
    try {
      await storage.synchronise();
    } catch {
      if (!hasWarned) post({ notice: NOT_KEPT });
      hasWarned = true;
    }
    URGENT.clear();
  }

  // A move is stored before it is shown.
  const answer = (json: string) =>
    inTurn(async () => {
      if (storage.isBehind) await synchronise();
      post(JSON.parse(json));
    });

  await synchronise();
  const { searchParams, hash } = new URL(address);
  if (searchParams.has("practice")) await coachHasComeOrFailed;
  const visit = Visit(
    JSON.stringify(Object.fromEntries(searchParams)),
    hash.slice(1),
    lesson,
    answer,
  );
  onMessage = async ({ request }) => {
    if (!request) return coach.length && downloads.prepare();
    await synchronise();
    visit.receive(JSON.stringify(request));
  };
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.coach) {
    coach = data.coach;
    onCoach();
  }
  inTurn(() => onMessage(data));
});
