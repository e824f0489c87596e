/** The front page. */

import { keepForOffline } from "./offline";

/** Milliseconds. Whoever goes straight to the table should have the network to themselves. */
const LINGERING = 5000;

setTimeout(keepForOffline, LINGERING, "jupyter/");
