/** Stands where anywidget's model does in a notebook, between the table and the worker. */

import type { Model, Reply, State } from "../src/wire";

type Listener = (reply: Reply) => void;

export class PageModel implements Model {
  readonly trouble = {
    live: "",
    silent: "Still working on that…",
    gone: "The game has stopped. Reload the page to go on.",
  };
  #listeners = new Map<string, Listener>();
  #state: State;

  constructor(
    state: State,
    readonly send: (request: unknown) => void,
  ) {
    this.#state = state;
  }

  get(name: string): string {
    return name === "_state" ? JSON.stringify(this.#state) : "none";
  }

  on(event: string, listener: Listener): void {
    this.#listeners.set(event, listener);
  }

  off(event: string): void {
    this.#listeners.delete(event);
  }

  show(state: State): void {
    this.#state = state;
    this.#listeners.get("change:_state")?.({ view: null });
  }

  reply(reply: Reply): void {
    this.#listeners.get("msg:custom")?.(reply);
  }
}
