// A dialog in which to tick some of a topic's cards or traits.

import { button, dialog, field, h, number, picture, tile, toast, tr } from "../kit/index.js";
import { matches } from "../kit/search.js";

const AT_A_TIME = 60;

/**
 * `things` have an id, names and a picture. Resolves to the ids that are ticked, to none for all, or to null
 * when it is dismissed.
 */
export function chooseSome({ title, things, chosen, most }) {
  const ticked = new Set(chosen);
  let search = "";
  let shown = AT_A_TIME;

  const tick = (id) => {
    if (ticked.delete(id)) return;
    if (ticked.size < most) ticked.add(id);
    else toast(tr("Choose at most {most} cards at a time, or all.", { most: number(most) }), "270B");
  };
  const thing = ({ id, names, picture: source }) =>
    tile({
      key: id,
      label: names,
      picture: source,
      chosen: ticked.has(id),
      mark: ticked.has(id) && picture("2705"),
      onclick: () => tick(id),
    });

  const body = (close) => {
    const found = things.filter(({ names }) => matches(names, search));
    const these = tr("Only these: {count}", { count: number(ticked.size) });
    return [
      things.length > AT_A_TIME &&
        field({ label: tr("Search"), value: search, oninput: (text) => (search = text) }),
      h("div.tiles.small", found.slice(0, shown).map(thing)),
      found.length > shown &&
        h("div.row.centred", button({ label: tr("Show more"), onclick: () => (shown += AT_A_TIME) })),
      ticked.size
        ? [
            button({ label: tr("All"), onclick: () => close([]) }),
            button({ icon: "check", label: these, look: "go stays", onclick: () => close([...ticked]) }),
          ]
        : button({ icon: "check", label: tr("All"), look: "go stays", onclick: () => close([]) }),
    ];
  };
  return dialog({ title, picture: "1F5A8", body, wide: true });
}
