// Making the screen's ring match the trait cards as they lie on the table.

import { api, button, gameOf, h, notice, page, picture, ring, say, sound, tr } from "../kit/index.js";

const HOW = tr(
  "Lay the cards on the table as you see them here. Or make the screen match the table: tap two cards to swap them.",
);
const TAGGED = tr("Tagged trait cards need none of this: between rounds, the table sees where they lie.");

export function layout(kind) {
  let held = null;

  const tap = async (game, id, position) => {
    const trait = held;
    held = trait ? null : id;
    if (!trait) return say(game.pads[id].names);
    await api("POST", "/api/setup/layout", { kind, trait, position });
    return sound("card");
  };

  function place(game, position) {
    const id = game.ring[position];
    const shown = game.pads[position ? id : held];
    if (!game.traits.includes(id))
      return { content: shown && [picture(shown.picture), h("span.held-name", shown.names)], class: "held" };
    return {
      label: shown.names,
      class: { next: id === held },
      content: picture(shown.picture),
      onclick: () => tap(game, id, position),
    };
  }

  const render = () =>
    page(
      { title: tr("Lay out the traits"), picture: "1F9ED", back: "#/setup" },
      h(
        "div.columns.setup-columns",
        h(
          "div.setup-ring",
          ring({ count: gameOf(kind).ring.length, place: (position) => place(gameOf(kind), position) }),
        ),
        h(
          "div.card.stack",
          h("p", HOW),
          notice({ text: TAGGED }),
          button({ icon: "check", label: tr("Done"), look: "go", href: "#/setup" }),
        ),
      ),
    );
  return { render };
}
