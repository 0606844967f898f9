// Changing the page's language. It changes only once the catalogue is here, so no screen mixes two.

import { Refusal } from "./handlers.js";
import { redraw } from "./redraw.js";
import { request } from "./request.js";
import { language, useCatalogue } from "./words.js";

const PATIENCE_MS = 5000;
const RETRY_MS = 2000;

let wanted = "en";
let loading = Promise.resolve();

/** Resolves when the page is in that language, or when it has to stay as it is and will try again. */
export function useLanguage(code) {
  if (code !== wanted) {
    wanted = code;
    loading = load(code);
  }
  return loading;
}

async function load(code) {
  if (code !== wanted || code === language()) return;
  try {
    const url = `/locale/${code}.json`;
    const catalogue =
      code === "en" ? undefined : await request("GET", url, undefined, { patienceMs: PATIENCE_MS });
    if (code !== wanted) return;
    useCatalogue(code, catalogue);
    document.documentElement.lang = code;
    redraw();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setTimeout(() => load(code), RETRY_MS);
  }
}
