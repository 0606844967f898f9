// The margin of a race in words. The readers give bounds, and rounding only ever widens them.

import { number, tr, trPlural } from "./words.js";

const SECONDS_FROM_MS = 10;

/** Rounds outwards, to two digits of the larger bound and never finer than a tenth of a millisecond. */
function widen([leastMs, mostMs]) {
  const stepUs = 10 ** Math.max(2, Math.floor(Math.log10(Math.max(mostMs, 1) * 1000)) - 1);
  const least = Math.floor(Math.round(leastMs * 1000) / stepUs);
  const most = Math.ceil(Math.round(mostMs * 1000) / stepUs);
  return [(least * stepUs) / 1000, (most * stepUs) / 1000];
}

/** "0.31 to 0.32 seconds", "less than 0.6 thousandths of a second". */
export function duration(boundsMs) {
  const [least, most] = widen(boundsMs);
  const inSeconds = most >= SECONDS_FROM_MS;
  const [low, n] = [least, most].map((ms) => (inSeconds ? ms / 1000 : ms));
  const values = { low: number(low, 3), n: number(n, 3) };
  const time = inSeconds
    ? trPlural("{n} second", "{n} seconds", n, values)
    : trPlural("{n} thousandth of a second", "{n} thousandths of a second", n, values);
  if (least === most) return time;
  return least <= 0 ? tr("at most {time}", { time }) : tr("{low} to {time}", { ...values, time });
}

/** The lead in words, or why there is none. */
export function lead(race) {
  if (race.by === "parent") return tr("A parent decided.");
  if (race.by === "seen-first") return tr("That chip was seen there first.");
  if (race.by === "younger") return tr("It goes to the younger one.");
  if (race.by === "toss") return tr("The table tossed a coin.");
  return tr("Ahead by {time}.", { time: duration(race.margin_ms) });
}
