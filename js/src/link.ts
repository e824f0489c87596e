/** The line to the kernel: numbers each request, and notices when none is answered. */

import { foresee } from "./scene";
import type { Attempt, Health, Model, Reply, Scene, State } from "./wire";

const PATIENCE_MS = 3000;

const RUN_ALL = "run the notebook from its first cell (Run ▸ Run All Cells)";
const TROUBLE_IN_A_NOTEBOOK: Record<Health, string> = {
  live: "",
  silent: `The kernel has not answered. Wait for the running cell, or if none is, ${RUN_ALL}.`,
  gone: `The kernel has stopped or restarted. To play, ${RUN_ALL}.`,
};

export interface LinkEvents {
  change(): void;
  reply(reply: Reply): void;
}

export class Link {
  health: Health = "live";
  state: State;
  /** That of the still picture which stands in for this table. */
  readonly stillClass: string;
  /** The number of the last request. */
  sent = 0;
  #view = String(Math.random());
  #answered = 0;
  #unanswered = new Map<number, Attempt | null>();
  #timer = 0;
  #listeners: Record<string, (reply: Reply) => void> = {
    "change:_state": () => this.#receive(),
    // Fired on a restart, but also on a lost connection that comes back: a ping tells which.
    comm_live_update: () => this.send("ping"),
    "msg:custom": (reply) => {
      if (reply.view === null || reply.view === this.#view) this.#events.reply(reply);
    },
  };
  #model: Model;
  #events: LinkEvents;

  constructor(model: Model, events: LinkEvents) {
    this.#model = model;
    this.#events = events;
    this.stillClass = model.get("_still_class");
    this.state = JSON.parse(model.get("_state"));
    for (const [event, listener] of Object.entries(this.#listeners)) model.on(event, listener);
  }

  /** What to tell the player, if Python does not answer. */
  get trouble(): string {
    return (this.#model.trouble ?? TROUBLE_IN_A_NOTEBOOK)[this.health];
  }

  get waiting(): boolean {
    return this.#unanswered.size > 0;
  }

  /** Whether an answer is awaited, and can be expected soon. */
  get expectsAnswer(): boolean {
    return this.waiting && this.health === "live";
  }

  /** The kernel's scene, with the moves that it has yet to answer already made. */
  get scene(): Scene {
    const attempts = this.expectsAnswer ? [...this.#unanswered.values()] : [];
    return attempts.filter((attempt) => attempt !== null).reduce(foresee, this.state.scene);
  }

  /** Run a command in Python. It names the revision seen, so that a stale one can be refused. */
  send(command: string, value: unknown = null, attempt: Attempt | null = null): void {
    const number = ++this.sent;
    try {
      this.#model.send({ command, value, number, view: this.#view, revision: this.state.revision });
      if (!this.waiting) this.#startWaiting();
      this.#unanswered.set(number, attempt);
    } catch {
      this.health = "gone";
    }
    this.#events.change();
  }

  close(): void {
    clearTimeout(this.#timer);
    for (const [event, listener] of Object.entries(this.#listeners))
      this.#model.off(event, listener);
  }

  #startWaiting(): void {
    this.#timer = setTimeout(() => {
      if (this.health === "live") this.health = "silent";
      this.#events.change();
    }, PATIENCE_MS);
  }

  #receive(): void {
    this.state = JSON.parse(this.#model.get("_state"));
    const answered = this.state.answered[this.#view] ?? 0;
    for (const number of this.#unanswered.keys()) {
      if (number <= answered) this.#unanswered.delete(number);
    }
    if (!this.waiting) this.health = "live";
    if (answered > this.#answered) {
      this.#answered = answered;
      clearTimeout(this.#timer);
      if (this.waiting) this.#startWaiting();
    }
    this.#events.change();
  }
}
