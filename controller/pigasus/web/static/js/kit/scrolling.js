// Remembers how far each page of a screen was scrolled.

import { h } from "./dom.js";

/** For a screen with several pages: `at(key, content)` opens each at its top, or where it was left. */
export function scrolling() {
  const left = new Map();
  let [shown, screen] = [null, null];
  return function at(key, content) {
    if (screen && key !== shown) left.set(shown, screen.scrollTop);
    const ondraw = (element) => {
      screen = element.parentNode;
      if (key !== shown) screen.scrollTop = left.get(key) || 0;
      shown = key;
    };
    return h("div", { key, ondraw }, content);
  };
}
