// Making the screen's ring match the trait cards as they lie on the table, and choosing those of a small one.

import { fetched } from "../kit/fetched.js";
import { api, button, h, notice, page, picture, ring, say, sound, tile, tr, trPlural } from "../kit/index.js";

const HOW = tr(
  "Lay the cards on the table as you see them here. Or make the screen match the table: tap two cards to swap them.",
);
const TAGGED = tr("Tagged trait cards need none of this: between rounds, the table sees where they lie.");
const SPARE = tr("Another trait? Tap it, and then its place.");
const BY_THE_TABLE = tr("The table has chosen these traits.");

export function layout(kind) {
  const [source, url] = [fetched(), `/api/setup/layout/${kind}`];
  let held = null;

  const hold = (trait) => {
    held = held && held.id === trait.id ? null : trait;
    if (held) say(trait.names);
    document.querySelector(".setup-ring").scrollIntoView({ block: "nearest" });
  };

  const putAt = async (position) => {
    const trait = held.id;
    held = null;
    await api("POST", "/api/setup/layout", { kind, trait, position });
    sound("card");
  };

  function place(trait, position) {
    if (!position)
      return { content: held && [picture(held.picture), h("span.held-name", held.names)], class: "held" };
    return {
      label: trait ? trait.names : tr("Place {position}", { position }),
      class: { next: Boolean(trait && held) && trait.id === held.id, free: !trait },
      content: trait && picture(trait.picture),
      onclick: held ? () => putAt(position) : trait && (() => hold(trait)),
    };
  }

  const spareTile = (trait) =>
    tile({
      key: trait.id,
      label: trait.caption,
      picture: trait.picture,
      chosen: Boolean(held) && held.id === trait.id,
      onclick: () => hold(trait),
    });

  const body = (now) =>
    h(
      "div.columns.setup-columns",
      h(
        "div.stack",
        h("div.setup-ring", ring({ count: now.ring.length, place: (at) => place(now.ring[at], at) })),
        h("p.muted.centred", TAGGED),
      ),
      h(
        "div.card.stack.tight",
        now.topic && h("h2", now.topic),
        h("p", HOW),
        now.nothing_to_find > 0 && nothingToFind(now.nothing_to_find),
        now.spare.length > 0 && [
          h("p.muted", now.chosen_by === "table" && [BY_THE_TABLE, " "], SPARE),
          h("div.tiles.small.spare-traits", now.spare.map(spareTile)),
        ],
        h(
          "div.row",
          button({ icon: "check", label: tr("Done"), look: "go", href: "#/setup" }),
          now.chosen_by === "family" &&
            button({ label: tr("Let the table choose"), look: "small", onclick: () => api("DELETE", url) }),
        ),
      ),
    );

  return {
    render(state) {
      const now = source.get(url, `${state.run} ${state.catalogue}`);
      const head = { title: tr("Lay out the traits"), picture: "1F9ED", back: "#/setup" };
      return page(head, now ? body(now) : source.trouble());
    },
  };
}

function nothingToFind(count) {
  const text = trPlural(
    "{n} card has none of these traits. The table leaves it out.",
    "{n} cards have none of these traits. The table leaves them out.",
    count,
  );
  return notice({ picture: "1F50D", text, look: "warning" });
}
