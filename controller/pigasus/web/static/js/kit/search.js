// Finding things by what a parent types.

/** Whether the name in any language has the typed words in it. "elephant" finds "Éléphant". */
export function matches(names, typed) {
  return Object.values(names).some((name) => plain(name).includes(plain(typed.trim())));
}

function plain(words) {
  return words
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/œ/g, "oe")
    .replace(/’/g, "'");
}
