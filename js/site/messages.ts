/** What the play page, its worker and the site's builder tell each other. */

import type { Art, Reply, Scene, State } from "../src/wire";

/** Files to download, by their addresses, and how many bytes they have in all. */
export interface Files {
  addresses: string[];
  bytes: number;
}

/** What `pages.py` writes into `play.html`. */
export interface Site {
  /** The folder of Pyodide's core. */
  pyodide: string;
  /** Our package and what it imports, without the weights. */
  python: string;
  /** The size of those two. */
  bytes: number;
  /** What only the coach needs. */
  coach: Files;
  /** The name of the game in each file of lessons. */
  lessons: Record<string, string>;
  /** The folder of JupyterLite. */
  jupyter: string;
}

/** What `play.py` writes: enough to draw any game's table, face down, before Python starts. */
export interface Openings {
  art: Art;
  state: State;
  scenes: Record<string, Scene>;
}

export interface Start {
  site: Site;
  /** The address of the page. */
  address: string;
  /** That of the file of lessons which it names. */
  lesson: string | null;
}

export interface ToWorker {
  start?: Start;
  request?: unknown;
  coach?: ArrayBuffer[];
}

export interface Links {
  query: Record<string, string>;
  /** The fragment that holds the cards as they were dealt, or "" if the query is enough. */
  deal: string;
  /** The one that holds the moves too, or "" if there are none. */
  game: string;
}

export interface FromWorker {
  /** The share of the first download that has come. */
  progress?: number;
  state?: State;
  reply?: Reply;
  links?: Links;
  /** The query that names what is in hand. */
  query?: Record<string, string> | null;
  /** News of something that went wrong, which play can go on without. */
  notice?: string;
  /** Why play can't go on. */
  failure?: string;
}
