/** What Python sends. Lengths are in card units: a card is 100 by 140. */

export const CARD_WIDTH = 100;
export const CARD_HEIGHT = 140;

/** A card's face ("7H", or null when it lies face down) and its offset within its pile. */
export type Card = [face: string | null, x: number, y: number];

export interface Pile {
  name: string;
  kind: "stock" | "waste" | "reserve" | "cell" | "foundation" | "column";
  title: string;
  x: number;
  y: number;
  /** Where the next card would lie, and how far below it each card of a run. */
  landing: [x: number, y: number];
  step: number;
  /** The rank that a foundation takes next, or "". */
  next_rank: string;
  /** Whether the player may look through it. */
  is_open: boolean;
  /** The picture on the felt under the cards, and what to say of the pile when it is empty. */
  slot: { picture: string; rank: string; suit: string; text: string };
  cards: Card[];
}

export interface Move {
  source: string;
  count: number;
  target: string;
  /** Whether a tap on these cards plays this move. */
  best: boolean;
}

/** One way to arrange the piles. */
export interface Shape {
  width: number;
  height: number;
  /** The height while no column is long. */
  least_height: number;
  /** Highlights and arrows, as SVG. */
  marks: string;
}

/** Where each pile lies in another shape, and how far apart the cards of a column then are. */
export interface OtherShape extends Shape {
  places: [x: number, y: number, faceUpStep: number, faceDownStep: number][];
}

export type ShapeName = "wide" | "compact" | "low";

export interface Scene extends Shape {
  /** For a narrow table. */
  compact: OtherShape;
  /** For a window that is wide but not high. */
  low: OtherShape;
  piles: Pile[];
  moves: Move[];
  inks: Record<string, string>;
  /** The column that the last move emptied and that then filled by itself. */
  filled: string | null;
  won: boolean;
  caption: string;
  /** Set in the browser on a scene that runs ahead of the kernel. */
  foreseen?: true;
}

export interface Art {
  pips: Record<string, string>;
  faces: Record<string, string>;
  slots: Record<string, string>;
  /** Laid over the face of a card in a fan, where its suit would be covered. */
  fanned: string;
  backs: Record<string, string>;
  felts: Record<string, [top: string, bottom: string]>;
  /** Spoken names of ranks and suits. */
  words: Record<string, string>;
}

export interface Bundle {
  script: string;
  styles: string;
  art: Art;
}

export interface Control {
  kind: "button" | "toggle" | "select" | "choice" | "swatches" | "field" | "gap";
  command: string;
  label: string;
  value: string | number | boolean | null;
  options: [value: string, label: string][];
  /** An SVG path on a 24 by 24 grid, shown in place of the label. */
  icon: string;
  key: string;
  enabled: boolean;
  /** The heading of its group in a menu, or "" for the toolbar itself. */
  place: string;
  note: string;
}

export interface Row {
  cells: string[];
  share: number | null;
  buttons: Control[];
  click: Control | null;
  current: boolean;
  /** SVG, to show on felt before the cells. */
  picture: string;
}

export interface Chart {
  svg: string;
  legend: string;
}

export interface Dialog {
  title: string;
  sections: Record<string, string>;
  /** Text to copy. With a `submit` button it can be edited, and is that command's value. */
  text: string | null;
  submit: Control | null;
  figures: Record<string, string>;
  chart: Chart | null;
  controls: Control[];
  headings: string[];
  rows: Row[];
  /** Whether the controls lie beside the rest, with the state's `form_news` under them. */
  is_form: boolean;
}

export interface Banner {
  title: string;
  text: string;
  buttons: Control[];
  rows: Row[];
}

export interface Picker {
  title: string;
  text: string;
  /** Those that it may be. */
  cards: string[];
  buttons: Control[];
  leaves_columns: boolean;
}

export interface History {
  at: number;
  last: number;
  /** The moves from number `first` on, when they are listed. */
  first: number;
  moves: string[] | null;
  /** In a lesson, whose moves branch and carry their own numbers: more about each of them. */
  tree?: { id: number; style: string; current: boolean; stop: boolean }[];
}

export interface Commentary {
  title: string;
  tone: string;
  headline: string;
  html: string;
  buttons: Control[];
}

export interface State {
  revision: number;
  scene: Scene;
  toolbar: Control[];
  shows_toolbar: boolean;
  /** If false, the table only displays. */
  interactive: boolean;
  banner: Banner | null;
  facts: Record<string, string>;
  announcement: string;
  pile_names: boolean;
  tap_to_pick: boolean;
  felt: string;
  card_back: string;
  sound: boolean;
  strips?: Record<string, Banner>;
  chart?: (Chart & { at: number; last: number }) | null;
  history?: History;
  picker: Picker | null;
  /** Whether a move may bring up the picker. */
  played_along?: boolean;
  /** If set, a press on a face-up card runs this command with its `Hand`, and makes no move. */
  card_command?: string | null;
  form_news?: string;
  lesson?: Commentary;
  /** The time on the clock, which counts on until it reads `until`. */
  clock?: { seconds: number; until: number } | null;
  /** For each view, the number of the last request that this state takes in. */
  answered: Record<string, number>;
}

export interface Reply {
  /** The view that it is for, or null for all of them. */
  view: string | null;
  /** That of the request which it answers. */
  number?: number;
  notice?: string;
  dialog?: Dialog;
}

/** The top `count` cards of a pile. */
export interface Hand {
  source: string;
  count: number;
}

/** A move as the player made it. Without a target it asks for the best one. */
export interface Attempt extends Hand {
  card: string | null;
  target: string | null;
}

/** Whether Python answers. */
export type Health = "live" | "silent" | "gone";

/** The part of anywidget's model that is used here. The site's play page has a model of its own. */
export interface Model {
  /** What to say of each state of health, where advice about notebooks would not help. */
  trouble?: Record<Health, string>;
  /** A `State`, as JSON. */
  get(name: "_state"): string;
  /** A `Bundle`, as JSON, deflated, in base 64. */
  get(name: "_bundle"): string;
  get(name: "_still_class"): string;
  on(event: string, callback: (reply: Reply) => void): void;
  off(event: string, callback: (reply: Reply) => void): void;
  send(message: unknown): void;
}
