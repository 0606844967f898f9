// How close a race was.

import { tr } from "/static/js/kit/index.js";
import { lead } from "/static/js/kit/margins.js";

export { duration, lead } from "/static/js/kit/margins.js";

const VERY_CLOSE_MS = 100;
const CLOSE_MS = 500;

/** What is said of it, to a child. */
export function closeness(race) {
  if (race.by !== "speed") return lead(race);
  if (race.margin_ms[1] < VERY_CLOSE_MS) return tr("By a whisker!");
  return race.margin_ms[1] < CLOSE_MS ? tr("That was close!") : null;
}
