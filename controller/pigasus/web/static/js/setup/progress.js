// How far a step of the set-up has come.

import { h, tr } from "../kit/index.js";

export function countOf(some, all) {
  return tr("{some} of {all}", { some, all });
}

export function progressBar(some, all) {
  const text = countOf(some, all);
  return h(
    "div.setup-progress",
    h("progress", { max: all, value: some, "aria-label": text }),
    h("strong", text),
  );
}

/** How far the tagging of these pieces has come. */
export function progress(pieces) {
  const [tagged, all] = [pieces.filter((piece) => piece.tagged).length, pieces.length];
  return { tagged, all, done: tagged === all, text: countOf(tagged, all) };
}
