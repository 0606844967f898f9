// The names and pictures of the chips, the traits and the animals.

import { gameOf, h, live, picture, pieceOf } from "/static/js/kit/index.js";

export const PIGLET = "/pictures/pigs/piglet.svg";

export function colour(seat) {
  return gameOf("pigs").seat_styles[seat].names;
}

export function chipPicture(seat) {
  return `/pictures/pigs/chip-${seat}.svg`;
}

/** A small round badge, to pin on a chip or a card. */
export function sign(source) {
  return h(
    "span.pigs-sign",
    { class: { right: source === "check", wrong: source === "close" } },
    picture(source),
  );
}

/** A picture with such a badge on it. */
export function signed(base, badge) {
  return h("span.pigs-signed", base, sign(badge));
}

/** {names, about, picture, caption}. */
export function trait(id) {
  return gameOf("pigs").pads[id];
}

/** Why a scoring's most surprising answer is so, unless the family has changed that card since. */
export function why(scoring) {
  const card = gameOf("pigs").cards[scoring.animal];
  if (card) return card.why[scoring.why] || null;
  // The answers that were fetched during a round have none of these sentences.
  const { last, explanation } = live.state.game.view;
  return last && last.at_us === scoring.at_us ? explanation : null;
}

/** A tie-break takes one more animal, and a small deck may have none left. */
export function offersTieBreak({ offer_tie_break: level, scored, table_deals: dealt }) {
  const unplayed = ({ id, kind, tagged }) =>
    kind === "card" && (tagged || dealt || live.state.game.on_screen) && !scored.includes(id);
  return level && gameOf("pigs").pieces.some(unplayed);
}

export const animal = pieceOf;
