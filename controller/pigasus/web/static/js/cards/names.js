// The names of a card, a trait or a topic, as {language: text}. One language is enough.

import { field, h, language, languages, picture, t, tr } from "../kit/index.js";

export const LONGEST_NAME = 60;

/** A box for each language, with the page's own first. Typing changes `names` in place. */
export function nameFields(names, original = null) {
  const own = ({ code }) => code === language();
  return [...languages().filter(own), ...languages().filter((each) => !own(each))].map(
    ({ code, name, flag }) =>
      h(
        "div.card-name",
        { key: code },
        field({
          label: [picture(flag), " ", tr("Name ({language})", { language: name })],
          lang: code,
          maxlength: LONGEST_NAME,
          value: names[code],
          placeholder: names[code] ? null : standIn(names, original, code),
          oninput: (text) => (names[code] = text),
        }),
      ),
  );
}

/** The name that the page would show for what has been typed so far. */
export function shownName(names) {
  return names[language()] || standIn(names, null) || "";
}

/** The same for the same names, however many empty ones go with them. */
export function namesKey(names) {
  return JSON.stringify(
    Object.entries(names)
      .filter(([, name]) => name.trim())
      .sort(),
  );
}

/** Each different name once, with the page's language first. */
export function allNames(names) {
  return Array.from(new Set([t(names), ...Object.values(names)])).join(" / ");
}

/** What the table will say in a language that is left empty. See cards/naming.py. */
function standIn(names, original, code) {
  const keepsAName = original && Object.keys(names).some((each) => names[each] === original.names[each]);
  return keepsAName
    ? original.names[code]
    : languages()
        .map((each) => names[each.code])
        .find(Boolean);
}
