// A step of the set-up has the readers only for as long as the page that began it keeps asking for them.

import { api } from "../kit/index.js";
import { request } from "../kit/request.js";

// The table takes the readers back when it has not been asked for eight seconds.
const RENEW_MS = 2500;

/** One for each step that is opened. Call `end` when it is left. */
export function lease() {
  const page = crypto.getRandomValues(new Uint32Array(2)).join("-");
  let timer = null;
  let ended = false;
  // A request that is lost does no harm: the next one follows, or the lease lapses.
  const send = (method) => request(method, `/api/setup/pages/${page}`).catch(() => {});
  const renew = () => document.hidden || send("PUT");
  return {
    /** Begins the step "walk" or "tag", or goes on with it where it is half done. */
    async begin(step, body = {}) {
      await api("POST", `/api/setup/${step}`, { page, ...body });
      if (ended) send("DELETE");
      else timer = timer || setInterval(renew, RENEW_MS);
    },
    /** Gives the readers back, and may begin again. */
    giveBack: () => send("DELETE"),
    end() {
      ended = true;
      clearInterval(timer);
      if (timer) send("DELETE");
    },
  };
}
