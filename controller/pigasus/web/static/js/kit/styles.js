// Loads a screen's stylesheet when the screen is first opened.

const loading = new Map();

/** Adds a stylesheet, once. Resolves when it applies. */
export function useStyles(href) {
  if (!loading.has(href)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    loading.set(href, new Promise((resolve) => (link.onload = link.onerror = resolve)));
    document.head.appendChild(link);
  }
  return loading.get(href);
}
