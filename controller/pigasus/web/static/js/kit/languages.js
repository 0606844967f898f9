// The table's languages, and changing the page's. That happens only once the catalogue is here.

import { Refusal } from "./handlers.js";
import { redraw } from "./redraw.js";
import { request } from "./request.js";
import { language, useCatalogue } from "./words.js";

const PATIENCE_MS = 5000;
const RETRY_MS = 2000;

let offered = [{ code: "en", name: "English", flag: "1F1EC-1F1E7", model_labelled: false }];
let wanted = null;
let loading = null;
let settled = false;

/** GET /api/languages. Until that has come, there is only English. */
export function languages() {
  return offered;
}

/** Nothing is drawn before this, or it would be in English for a moment. */
export function languageIsSettled() {
  return settled;
}

/** `tablesOwn` is null until the family has chosen a language. Then the browser's preferences count. */
export async function settleLanguage(tablesOwn) {
  const list = (found) => {
    offered = found;
    return wanted === null && useLanguage(browsersLanguage());
  };
  await Promise.all([tablesOwn && useLanguage(tablesOwn), fetchPatiently("/api/languages", list)]);
  settled = true;
}

/** Resolves when the page is in that language, or when it has to stay as it is and will try again. */
export function useLanguage(code) {
  if (code === wanted) return loading;
  wanted = code;
  const use = (catalogue) => {
    if (code !== wanted) return;
    useCatalogue(code, catalogue);
    document.documentElement.lang = code.replace("_", "-");
  };
  loading = code === language() ? null : fetchPatiently(`/locale/${code}.json`, use, () => code === wanted);
  return loading;
}

function browsersLanguage() {
  const bare = (code) => code.toLowerCase().split(/[-_]/)[0];
  const matches = navigator.languages.map((tag) => offered.find(({ code }) => bare(code) === bare(tag)));
  return (matches.find(Boolean) || offered[0]).code;
}

/** Resolves after the first try, and goes on trying for as long as it is `needed`. */
async function fetchPatiently(url, use, needed = () => true) {
  try {
    await use(await request("GET", url, undefined, { patienceMs: PATIENCE_MS }));
    redraw();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setTimeout(() => needed() && fetchPatiently(url, use, needed), RETRY_MS);
  }
}
