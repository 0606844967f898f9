// Settings that the table stores. A change shows at once, so that quick taps on a stepper all count.

import { api } from "./api.js";
import { complain } from "./handlers.js";
import { redraw } from "./redraw.js";

// The state that has the new value follows the reply, and may need the catalogue fetched first.
const LINGER_MS = 2000;

/** `url` takes a PUT of {id: value}. Keep the result for as long as the settings are shown. */
export function eagerSettings(url) {
  const wanted = new Map();
  let queue = Promise.resolve();

  const send = async (id, change) => {
    if (wanted.get(id) !== change) return;
    await api("PUT", url, { [id]: change.value });
    setTimeout(() => wanted.get(id) === change && wanted.delete(id) && redraw(), LINGER_MS);
  };
  const giveUp = (error) => {
    wanted.clear();
    redraw();
    complain(error);
  };

  return {
    /** What to show, given the table's `stored` values. */
    valueOf: (id, stored) => (wanted.has(id) ? wanted.get(id).value : stored[id]),
    set(id, value) {
      const change = { value };
      wanted.set(id, change);
      queue = queue.then(() => send(id, change)).catch(giveUp);
    },
    /** Resolves once the table has answered every change. */
    sent: () => queue,
  };
}
