// What this tablet knows of its own hands on screen: which cards fit, and where.

import { h, live, picture } from "/static/js/kit/index.js";
import { input } from "/static/js/virtual-table/moves.js";
import { DISCARD, art, classOf, placeOf } from "./cards.js";

/** The card that has been tapped or is being dragged, if any. */
export function heldCard() {
  return live.state.virtual_table ? input.dragging || input.holding : null;
}

/** Whether it can do more than be discarded. Null where that is not known, or it is not its player's turn. */
export function fits(card) {
  const pads = input.padsFor(card);
  return pads && pads.length ? pads.some((pad) => placeOf(pad) !== DISCARD) : null;
}

/** The seat's cards, while they lie face up on this tablet. */
export function openHand(seat) {
  return (live.state.virtual_table && input.faceUp[seat]) || null;
}

/** Whether the player has to discard. */
export function nothingFits(seat) {
  const verdicts = (openHand(seat) || []).map(fits);
  return verdicts.includes(false) && !verdicts.includes(true);
}

/** The pads to mark: where the held card may go, or the discard where nothing else is left. */
export function markedPads(turn) {
  if (heldCard()) return input.padsFor(heldCard()) || [];
  return nothingFits(turn) ? [`${turn}-${DISCARD}`] : [];
}

/** A card in the hand has its class's colour, and a sign of what can be done with it. */
export function handCard(card) {
  const fit = fits(card);
  return {
    class: { "hand-card": true, [`of-${classOf(card)}`]: true, fits: fit, "only-discard": fit === false },
    content: fit !== null && h("span.hand-sign", picture(fit ? "check" : art(DISCARD))),
  };
}
