// A text is a pair {en, de}, kept beside the screen that shows it. A plain string is a user's own.

let current = (navigator.language || "").toLowerCase().startsWith("de") ? "de" : "en";

export function language() {
  return current;
}

export function useLanguage(code) {
  current = code;
  document.documentElement.lang = code;
}

export function isText(value) {
  return Boolean(value) && typeof value.en === "string" && typeof value.de === "string";
}

/** The string for a text, in the table's language. */
export function t(text) {
  return isText(text) ? text[current] : String(text);
}

/** A message of the catalogues, with `values` in its {placeholders}. A value may be a text itself. */
export function tr(message, values = {}) {
  const words = () => message.replace(/\{(\w+)\}/g, (whole, name) => t(values[name]));
  return Object.defineProperties({}, { en: { get: words }, de: { get: words } });
}

/** As tr(), for English words that need another translation in this `context`. */
export function trIn(context, message, values) {
  return tr(message, values);
}

/** As tr(), in the form that the language uses for `n` things. {n} is the number. */
export function trPlural(one, many, n, values) {
  return tr(n === 1 ? one : many, { n, ...values });
}

/** "Ada, Ben and Cleo". */
export function list(texts) {
  const words = texts.map(t);
  const last = words.pop() || "";
  return words.length ? `${words.join(", ")} ${t({ en: "and", de: "und" })} ${last}` : last;
}

export function number(value, mostDecimals = 2) {
  return value.toLocaleString(current, { maximumFractionDigits: mostDecimals });
}
