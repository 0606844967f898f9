// What a screen shows that is not part of the pushed state.

import { api } from "./api.js";
import { h } from "./dom.js";
import { complain } from "./handlers.js";
import { redraw } from "./redraw.js";
import { button, notice } from "./widgets.js";
import { tr } from "./words.js";

const NOT_FOUND = 404;

/**
 * `get(url, stamp)` may be called at every drawing. It gives null until the reply is there, and fetches again
 * when the address or the stamp has changed. `again()` fetches at once. After a refusal `failed` is true, and
 * `trouble()` draws the reason, with a button to try again. `prepare` turns each reply into what `get` gives.
 */
export function fetched(prepare = (reply) => reply) {
  let wanted = {};
  let value = null;
  let refusal = null;
  const self = {
    get failed() {
      return Boolean(refusal);
    },
    get(url, stamp = "") {
      if (url !== wanted.url) value = null;
      if (url !== wanted.url || stamp !== wanted.stamp) load({ url, stamp });
      return value;
    },
    again: () => load({ ...wanted }),
    trouble: () => refusal && trouble(refusal, self.again),
  };

  async function load(mine) {
    wanted = mine;
    refusal = null;
    try {
      const reply = await api("GET", mine.url);
      if (wanted === mine) value = prepare(reply);
    } catch (error) {
      if (wanted === mine) refusal = error;
      if (error.status !== NOT_FOUND) complain(error);
      else if (wanted === mine) value = null;
    }
    redraw();
  }

  return self;
}

function trouble({ text, status }, again) {
  if (status === NOT_FOUND) return notice({ picture: "1F50D", text });
  // A refusal without words is a PIN pad that was closed.
  const retry = text
    ? button({ icon: "again", label: tr("Try again"), onclick: again })
    : button({ icon: "1F511", label: tr("Enter the PIN"), onclick: again });
  return text
    ? notice({ picture: "1F50C", text, look: "warning" }, h("div", retry))
    : h("div.row.centred", retry);
}
