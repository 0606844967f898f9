// The names and pictures of the chips, the traits and the cards.

import { gameOf, h, live, picture, pieceOf } from "/static/js/kit/index.js";
import { topicWords } from "./topic-words.js";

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

/** {names, about, picture, caption}. One that the topic no longer has is called by its id. */
export function trait(id) {
  return gameOf("pigs").pads[id] || { names: id, caption: id, picture: topicWords().faceDown };
}

/** What lies on a trait: {holder, chips, masked, race}. Its id is a family's word, perhaps "constructor". */
export function lyingOn(view, id) {
  return Object.keys(view.cards).includes(id) ? view.cards[id] : { holder: null, chips: [] };
}

/** Why a scoring's most surprising answer is so, unless the family has changed that card since. */
export function why(scoring) {
  const card = gameOf("pigs").cards[scoring.animal];
  if (card) return card.why[scoring.why] || null;
  // The answers that were fetched during a round have none of these sentences.
  const { last, explanation } = live.state.game.view;
  return last && last.at_us === scoring.at_us ? explanation : null;
}

export const animal = pieceOf;
