// A table with two readers has no ring and no centre: it has the two places of its one game.

import { h } from "./dom.js";
import { live, sickReaders } from "./live.js";
import { picture } from "./pictures.js";
import { ring } from "./ring.js";
import { tr } from "./words.js";

export function onBench() {
  return live.state.readers === 2;
}

/** What lies at this position of the bench: {names, picture}. */
export function benchPad(position) {
  const game = live.games.find((each) => each.fits && !each.traits.length);
  return (game && game.pads[game.ring[position]]) || { names: tr("Place {position}", { position }) };
}

/** A place for each of the table's readers, as `ring` takes them. The bench's lie side by side. */
export function readerPlaces(place) {
  if (!onBench()) return ring({ count: live.state.readers, place });
  const draw = (position) => {
    const [{ content, class: look }, pad] = [place(position) || {}, benchPad(position)];
    const sick = sickReaders().find((reader) => reader.position === position);
    return h(
      `div.bench-place${sick ? ".sick" : ""}`,
      { key: position, class: look, "data-position": position },
      pad.picture && picture(pad.picture),
      h("strong", pad.names),
      h("div.bench-mark", content || (sick && picture("1FA79", sick.message))),
    );
  };
  return h("div.bench", [0, 1].map(draw));
}
