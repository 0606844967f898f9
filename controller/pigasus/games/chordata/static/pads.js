// Which pad of the ring is which, as they lie on the table.

import { face, gameOf, h, picture, playerAt, ring, tr } from "/static/js/kit/index.js";
import { CENTRE, classNames, DISCARD, ownerOf, placeOf } from "./cards.js";

export const HOW = tr(
  "Each class has a door on your side. Rest the card on it, listen, and slide it on into your line.",
);

export function padMap(state) {
  const { pads } = gameOf(state.game.kind);
  const place = (position) => {
    const id = state.game.ring[position];
    if (!id) return { class: "unused" };
    if (id === CENTRE) return { content: picture(pads[id].picture, pads[id].names) };
    const names = placeOf(id) === DISCARD ? tr("Discard") : classNames(placeOf(id));
    return {
      label: names,
      seat: ownerOf(id),
      class: "owned",
      content: picture(pads[id].picture, names),
    };
  };
  const sitter = (seat) => h("span.sitter", { key: seat, class: `at-${seat}` }, face(playerAt(seat)));
  return h(
    "div.pad-map",
    ring({ count: state.game.ring.length, place, fit: true, over: ["a", "b"].map(sitter) }),
  );
}

/** Beside the map, once for each player. */
export function howTo(turned) {
  return [h("p.how-to", HOW), turned && h("p.how-to.turned", { "aria-hidden": true }, HOW)];
}
