// Keeps asking the table what its doctor finds, for as long as the doctor's screen is open.
// The table notices within seconds that nobody asks any more.

import { api, redraw } from "../kit/index.js";
import { whilePaused } from "../shell/pause.js";

const ASK_MS = 300;
const RETRY_MS = 2000;

/** `onview(before, now)` is called with each answer. */
export function checkup(onview) {
  const url = `/api/doctor/pages/${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  let closed = false;
  let goOn = null;
  const self = {
    /** The latest answer, or null. */
    view: null,
    /** True once the PIN pad has been closed. `start` asks again. */
    locked: false,
    get pausing() {
      return Boolean(goOn);
    },
    async start() {
      self.locked = false;
      while (!closed && !self.locked) await wait(document.hidden ? ASK_MS : await ask());
      self.resumeGame();
    },
    pauseGame() {
      if (!goOn) whilePaused(() => new Promise((resolve) => (goOn = resolve)));
    },
    resumeGame() {
      if (goOn) goOn();
      goOn = null;
    },
    close() {
      closed = true;
      self.resumeGame();
    },
  };

  /** Resolves to the time until the next question. */
  async function ask() {
    const before = self.view;
    try {
      self.view = await api("PUT", url, { pausing: self.pausing });
      if (before && !closed) onview(before, self.view);
    } catch (error) {
      // A refusal without words is a PIN pad that was closed. The shell tells of a table that is away.
      self.locked = !error.text;
      self.view = null;
    }
    if (JSON.stringify(before) !== JSON.stringify(self.view) || self.locked) redraw();
    return self.view ? ASK_MS : RETRY_MS * !self.locked;
  }

  self.start();
  return self;
}

function wait(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
