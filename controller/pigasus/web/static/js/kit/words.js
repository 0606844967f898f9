// Words for people. A *text* is a message of the catalogues, made with tr(), or the table's own words as an
// object by language code. A plain string is a user's own. t() gives any of them in the page's language.

const ENGLISH = { code: "en", plural_forms: [1, 0, ...Array(198).fill(1)], messages: {} };

let current = ENGLISH;

/** A text that finds its words only when it is shown, so a constant follows a change of language. */
class Message {
  constructor(wordsIn) {
    this.wordsIn = wordsIn;
  }

  /** Tells one text from another, whatever the language. The table's own texts have it too. */
  get en() {
    return this.wordsIn(ENGLISH);
  }

  toString() {
    return this.wordsIn(current);
  }
}

/** The code of the page's language, such as "de". */
export function language() {
  return current.code;
}

/** For dates, numbers and sorting: the page's language, in the browser's region if it speaks that too. */
export function locale() {
  return localeOf(current);
}

/** `catalogue` is GET /locale/CODE.json. Screens change the language through languages.js. */
export function useCatalogue(code, catalogue) {
  current = { ...catalogue, code };
}

export function isText(value) {
  return value instanceof Message || (Boolean(value) && typeof value.en === "string");
}

/** The string for a text, in the page's language, or in English where that has none. */
export function t(text) {
  return isText(text) ? wordsOf(text, current) : String(text);
}

/** A message of the catalogues, with `values` in its {placeholders}. A value may be a text itself. */
export function tr(message, values = {}) {
  return new Message((catalogue) => filled(translation(catalogue, message) || message, values, catalogue));
}

/** As tr(), for English words that need another translation in this `context`. */
export function trIn(context, message, values = {}) {
  const key = `${context}\u0004${message}`;
  return new Message((catalogue) => filled(translation(catalogue, key) || message, values, catalogue));
}

/** As tr(), in the form that the language uses for `n` things. {n} is the number. */
export function trPlural(one, many, n, values = {}) {
  return new Message((catalogue) => {
    const form = (translation(catalogue, one) || [])[pluralForm(catalogue, n)];
    return filled(form || (n === 1 ? one : many), { n, ...values }, catalogue);
  });
}

/** Whole sentences or names, one after the other. */
export function joined(texts, separator = " ") {
  return new Message((catalogue) => texts.map((text) => wordsOf(text, catalogue)).join(separator));
}

/** "Ada: 3", with the language's own punctuation. */
export function labelled(label, value) {
  return tr("{label}: {value}", { label, value });
}

/** "Ada, Ben and Cleo". */
export function list(texts) {
  if (texts.length < 2) return joined(texts);
  return tr("{first} and {last}", { first: joined(texts.slice(0, -1), ", "), last: texts[texts.length - 1] });
}

/** A number as the page's language writes it. In a {placeholder} a number needs no such call. */
export function number(value, mostDecimals = 2) {
  return numberIn(current, value, mostDecimals);
}

function localeOf({ code }) {
  if (navigator.language.split("-")[0] === code) return navigator.language;
  return code === "en" ? "en-GB" : code.replace("_", "-");
}

function numberIn(catalogue, value, mostDecimals = 2) {
  return value.toLocaleString(localeOf(catalogue), { maximumFractionDigits: mostDecimals });
}

function wordsOf(value, catalogue) {
  if (value instanceof Message) return value.wordsIn(catalogue);
  if (isText(value)) return value[catalogue.code] || value.en;
  return typeof value === "number" ? numberIn(catalogue, value) : String(value);
}

function filled(words, values, catalogue) {
  return words.replace(/\{(\w+)\}/g, (whole, name) =>
    name in values ? wordsOf(values[name], catalogue) : whole,
  );
}

function translation({ messages }, key) {
  return Object.prototype.hasOwnProperty.call(messages, key) ? messages[key] : null;
}

/** The table lists the form of each number below 200. Beyond 100, the rules repeat with every hundred. */
function pluralForm({ plural_forms: forms }, n) {
  // gettext knows no fractions. 1.5 goes with 0: a plural in English and German, and a singular in French.
  if (!Number.isInteger(n)) return forms[n < 2 ? 0 : 2];
  return forms[n < 100 ? Math.abs(n) : 100 + (n % 100)];
}
