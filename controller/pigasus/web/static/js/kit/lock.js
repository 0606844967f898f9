// Whether the parent's PIN has unlocked this tablet. It stays unlocked only while something holds it so:
// a parent's screen, a parent's dialog, or a request that is under way.

import { dialog } from "./dialogs.js";
import { Refusal } from "./handlers.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { newPinPad, pinPad } from "./pin-pad.js";
import { redraw } from "./redraw.js";
import { request } from "./request.js";
import { tr } from "./words.js";

let token = null;
let holds = 0;
let asking = null;

export function parentToken() {
  return token;
}

export function isUnlocked() {
  return token !== null;
}

/** The demo asks for no PIN until it has been given one. */
export function needsPin() {
  const { pin_set: set, pin_reset: reset, simulated } = live.state;
  return !isUnlocked() && Boolean(set || reset || !simulated);
}

export function lock() {
  if (!token) return;
  // If this does not arrive, the token is forgotten all the same, and lapses.
  request("POST", "/api/lock", undefined, { token }).catch(() => {});
  token = null;
  redraw();
}

/** Keeps the tablet from locking until the returned function is called. */
export function holdUnlocked() {
  let held = true;
  holds += 1;
  return () => {
    if (held) holds -= 1;
    held = false;
    if (!holds) lock();
  };
}

/** Keeps the tablet from locking until the promise from `work()` has settled. */
export function whileUnlocked(work) {
  const release = holdUnlocked();
  return work().finally(release);
}

/** Asks for the PIN, or for a new one where there is none. Rejects quietly where the parent cancels. */
export function unlock() {
  if (token) return Promise.resolve();
  asking = asking || (live.state.pin_set ? askForPin() : askForNewPin()).finally(() => (asking = null));
  return asking;
}

/** Stores a new PIN, which also unlocks the tablet. */
export async function setPin(pin, oldPin = null) {
  token = (await request("POST", "/api/pin", { pin, old_pin: oldPin })).token;
}

export function askForNewPin() {
  const pad = newPinPad();
  return ask(tr("A new parent’s PIN"), (close) => [
    h("p.centred", pad.prompt()),
    pad.render((pin) => setPin(pin).then(() => close(true))),
  ]);
}

function askForPin() {
  const entry = { digits: "", error: null };
  return ask(tr("Parent’s PIN"), (close) =>
    pinPad(entry, async (pin) => {
      token = (await request("POST", "/api/unlock", { pin })).token;
      close(true);
    }),
  );
}

async function ask(title, body) {
  if (await dialog({ picture: "1F511", title, body })) return;
  throw new Refusal("cancelled", null);
}
