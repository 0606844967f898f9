// Making the screen's ring match the trait cards as they lie on the table.

import { api, button, gameOf, h, notice, page, picture, ring, say, sound } from "../kit/index.js";

const HOW = {
  en: "Lay the cards on the table as you see them here. Or make the screen match the table: tap two cards to swap them.",
  de: "Leg die Karten so auf den Tisch wie hier. Oder pass den Bildschirm an: Tipp zwei Karten an, um sie zu tauschen.",
};
const TAGGED = {
  en: "Tagged trait cards need none of this: between rounds, the table sees where they lie.",
  de: "Angelernte Merkmalskarten brauchen das nicht: Zwischen den Runden erkennt der Tisch, wo sie liegen.",
};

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
      { title: { en: "Lay out the traits", de: "Merkmale auslegen" }, picture: "1F9ED", back: "#/setup" },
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
          button({ icon: "check", label: { en: "Done", de: "Fertig" }, look: "go", href: "#/setup" }),
        ),
      ),
    );
  return { render };
}
