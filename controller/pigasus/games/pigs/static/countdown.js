// The countdown and the head starts, in whole seconds. The table sends a state at each.

import { live, nowUs } from "/static/js/kit/index.js";

const SECOND_US = 1e6;

function secondsUntil(us) {
  return Math.max(0, Math.ceil((us - nowUs()) / SECOND_US));
}

/** {seconds, of, aloud} while it is to be shown. */
export function countdown({ countdown: running }) {
  if (!running || !live.connected || nowUs() < running.from_us) return null;
  const of = Math.ceil((running.ends_us - running.from_us) / SECOND_US);
  return { seconds: secondsUntil(running.ends_us), of, aloud: running.reason !== "all-placed" };
}

/** The seconds for which a seat must still wait. */
export function wait(view, seat) {
  return seat in view.waits ? secondsUntil(view.waits[seat]) : 0;
}
