// The table's own speaker. While it speaks, what a screen says or sounds is sent there.

import { Refusal } from "./handlers.js";
import { live } from "./live.js";
import { request } from "./request.js";

// What has waited longer belongs to a tap that is forgotten.
const PATIENCE_MS = 2000;

let sending = Promise.resolve();

/** Whether speech and tunes come from the table. This tablet is then silent. */
export function tableSpeaks() {
  return live.connected && live.state.speaker.speaks;
}

/** `what` is "sentences" or "tunes". They arrive in order. One that the table refuses is not worth a complaint. */
export function askTable(what, body) {
  const askedMs = performance.now();
  const send = () =>
    performance.now() - askedMs < PATIENCE_MS &&
    request("POST", `/api/speaker/${what}`, body, { patienceMs: PATIENCE_MS });
  if (document.hidden) return;
  sending = sending.then(send).catch((error) => error instanceof Refusal || console.error(error));
}
