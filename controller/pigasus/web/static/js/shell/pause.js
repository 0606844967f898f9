// The game waits while a parent corrects it or sets the table up, and every tablet shows it.

import { h, live, picture, tr } from "../kit/index.js";
import { parentToken } from "../kit/lock.js";
import { request } from "../kit/request.js";

// The table ends a pause that has not been renewed for eight seconds.
const RENEW_MS = 2500;
const CORRECTING = tr("Just a moment! The game is waiting for a parent.");
const SETTING_UP = tr("Just a moment! A parent needs the middle of the table.");

let holds = 0;
/** The address of this page's pause, while it has one. */
let pause = null;

/** The game waits until the promise from `work()` has settled. */
export function whilePaused(work) {
  holds += 1;
  update();
  return work().finally(() => {
    holds -= 1;
    update();
  });
}

export function keepPauses() {
  setInterval(update, RENEW_MS);
  window.addEventListener("hashchange", update);
  document.addEventListener("visibilitychange", update);
}

/** A request that is lost does no harm: the next one follows, or the pause lapses. */
function update() {
  const { game } = live.state || {};
  const busy = holds > 0 || location.hash.startsWith("#/setup/");
  if (game && !game.finished && busy && !document.hidden) {
    pause = pause || `/api/game/pauses/${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
    request("PUT", pause, undefined, { token: parentToken() }).catch(() => {});
  } else if (pause) {
    request("DELETE", pause).catch(() => {});
    pause = null;
  }
}

/** For every tablet but the parent's own. */
function words(state) {
  if (!state.game || !state.game.paused || pause) return null;
  return state.setup ? SETTING_UP : CORRECTING;
}

export function pauseNotice(state) {
  const text = words(state);
  return text && h("aside.pause", { role: "status" }, picture("270B"), h("strong", text));
}
