// What happens round every event handler: the page is redrawn after it, and where it returns a promise, a
// second tap is ignored until that has settled, and a refusal is shown and said.

import { redraw } from "./redraw.js";

const DOUBLE_TAP_MS = 400;

let report = () => {};
let doubleTapOver = null;

/** The table said no, or could not be reached. `text` names the cause and the remedy. */
export class Refusal extends Error {
  constructor(code, text, status = 0, outcome = null) {
    super(code);
    this.code = code;
    this.text = text;
    this.status = status;
    /** For a move that is against the rules, the game's own account of why. */
    this.outcome = outcome;
  }
}

/** Names the function that shows and says a refusal. */
export function reportWith(show) {
  report = show;
}

/** Shows a refusal. One without a text is the user's own "cancel"; anything else is a bug, and thrown on. */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.text) report(error.text);
}

/** For a promise's `catch`: the refusal with this code is no failure. */
export function ignoring(code) {
  return (error) => {
    if (!(error instanceof Refusal && error.code === code)) throw error;
  };
}

/** Calls the handler of an event on an element. */
export function runHandler(element, event, handler) {
  if (event.type === "submit") event.preventDefault();
  const tap = event.type === "click" || event.type === "submit";
  if (tap && element.busy) return;
  if (tap) doubleTapOver = pause();
  const result = handler(event);
  redraw();
  if (!(result instanceof Promise)) return;
  const settled = result.catch(complain).finally(redraw);
  if (tap) hold(element, Promise.all([settled, doubleTapOver]));
}

/** The second half of a double tap must not land on a button that the first half brought up. */
export function ignoreDoubleTap(element) {
  if (doubleTapOver) hold(element, doubleTapOver);
}

function pause() {
  const over = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS)).then(() => {
    if (doubleTapOver === over) doubleTapOver = null;
  });
  return over;
}

function hold(element, until) {
  element.busy = true;
  element.setAttribute("aria-disabled", "true");
  until.finally(() => {
    element.busy = false;
    element.removeAttribute("aria-disabled");
  });
}
