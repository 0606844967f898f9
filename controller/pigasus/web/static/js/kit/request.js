// One HTTP request to the table, with its reply or refusal. Screens use api.js, which adds the PIN.

import { Refusal } from "./handlers.js";
import { tr } from "./words.js";

// A request sent into a dead socket must not act minutes later, when the network is back.
const PATIENCE_MS = 8000;
const FILE_PATIENCE_MS = 300000;
const UNREACHABLE = tr("The table does not answer. Check that it is switched on and on the same Wi-Fi.");
const FAILED = tr("That did not work. Please try again.");

/**
 * Resolves to the reply's JSON, or rejects with a Refusal. `body` is sent as JSON, or as it is if a File.
 *   token       the parent's token
 *   patienceMs  how long to wait for the reply
 *   repeatable  whether sending it twice is harmless; so it is for a GET, a PUT, and a body with a `once` id
 *   onstart     gets a function that gives the request up, which then rejects without a text
 */
export function request(method, url, body, options = {}) {
  const raw = body instanceof Blob;
  const {
    token = null,
    patienceMs = raw || method === "GET" ? FILE_PATIENCE_MS : PATIENCE_MS,
    repeatable = !raw && (method === "GET" || method === "PUT" || Boolean(body && body.once)),
    onstart = () => {},
  } = options;
  const startMs = Date.now();
  // Safari 12.0 cannot abort a fetch, and this must be able to give up.
  const call = new XMLHttpRequest();
  call.open(method, url);
  call.timeout = patienceMs;
  call.setRequestHeader("X-Pigasus", "1");
  if (token) call.setRequestHeader("Authorization", `Bearer ${token}`);
  if (body !== undefined)
    call.setRequestHeader("Content-Type", raw ? "application/octet-stream" : "application/json");
  return new Promise((resolve, reject) => {
    call.ontimeout = () => reject(new Refusal("unreachable", UNREACHABLE));
    call.onabort = () => reject(new Refusal("cancelled", null));
    // The table may have closed an idle connection at this very moment, and Safari does not try again.
    call.onerror = () => {
      const leftMs = patienceMs - (Date.now() - startMs);
      if (!repeatable || leftMs <= 0) return call.ontimeout();
      return resolve(request(method, url, body, { ...options, patienceMs: leftMs, repeatable: false }));
    };
    call.onload = () => {
      const isJson = (call.getResponseHeader("Content-Type") || "").includes("json") && call.responseText;
      const reply = isJson ? JSON.parse(call.responseText) : null;
      if (call.status < 400) return resolve(reply);
      const { error = "failed", message = FAILED, outcome } = reply || {};
      return reject(new Refusal(error, message, call.status, outcome));
    };
    call.send(raw ? body : JSON.stringify(body));
    onstart(() => call.abort());
  });
}
