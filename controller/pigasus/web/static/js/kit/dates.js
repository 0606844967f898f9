// Dates as people say them. The table gives seconds since 1970.

import { locale, tr } from "./words.js";

const DAY_MS = 86400000;

/** "Today", "Yesterday" or "Friday, 3 May". */
export function day(seconds) {
  const [date, now] = [new Date(seconds * 1000), new Date()];
  const midnight = (moment) => new Date(moment).setHours(0, 0, 0, 0);
  const daysAgo = Math.round((midnight(now) - midnight(date)) / DAY_MS);
  if (daysAgo === 0) return tr("Today");
  if (daysAgo === 1) return tr("Yesterday");
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  const words = date.toLocaleDateString(locale(), { weekday: "long", day: "numeric", month: "long", year });
  return words[0].toUpperCase() + words.slice(1);
}

export function timeOfDay(seconds) {
  return new Date(seconds * 1000).toLocaleTimeString(locale(), { hour: "numeric", minute: "2-digit" });
}

export function moment(seconds) {
  return tr("{day}, {time}", { day: day(seconds), time: timeOfDay(seconds) });
}
