// Pieces to choose from, one set at a time, with a tab for each set.

import { h, tile } from "../kit/index.js";
import { progress } from "./progress.js";

/** Keep the result: it remembers the open tab. */
export function piecePicker() {
  let open = null;
  let followed = null;
  let scrolledTo = null;

  /** Only the list is scrolled, and never the page, on which the prompt must stay in view. */
  const reveal = (list, id) => {
    const chosen = list.querySelector('[aria-pressed="true"]');
    if (chosen && scrolledTo !== id) list.scrollTop = chosen.offsetTop - list.clientHeight / 3;
    scrolledTo = chosen && id;
  };

  /** `sets` is [{id, names, pieces}]. The tab follows the `chosen` piece. With `ticks`, it shows what is tagged. */
  return ({ sets, chosen = null, ticks = false, onpick }) => {
    const home = sets.find(({ pieces }) => pieces.some(({ id }) => id === chosen));
    if (home && chosen !== followed) open = home.id;
    followed = chosen;
    const shown = sets.find(({ id }) => id === open) || sets[0];
    const tab = (set) =>
      tile({
        key: set.id,
        class: "tab",
        picture: set.pieces[0].picture,
        label: set.names,
        note: ticks && progress(set.pieces).text,
        chosen: set === shown,
        onclick: () => (open = set.id),
      });
    const option = (piece) =>
      tile({
        key: piece.id,
        label: piece.names,
        picture: piece.picture,
        chosen: chosen ? piece.id === chosen : null,
        class: { done: ticks && piece.tagged },
        onclick: () => onpick(piece),
      });
    if (!shown) return null;
    return [
      sets.length > 1 && h("div.row.tabs", sets.map(tab)),
      h(
        "div.tiles.small.setup-pieces",
        { key: shown.id, ondraw: (list) => reveal(list, chosen) },
        shown.pieces.map(option),
      ),
    ];
  };
}
