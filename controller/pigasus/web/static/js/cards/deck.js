// All the animals, each with a tick for "in the deck".

import {
  api,
  button,
  confirm,
  field,
  h,
  locale,
  notice,
  number,
  page,
  picture,
  t,
  tile,
  tr,
  trPlural,
} from "../kit/index.js";
import { ORIGINS } from "./origins.js";
import { SHEET, openSheetDialog } from "./sheet.js";

export const TITLE = { title: tr("Our animals"), picture: "1F992", back: "#/parent" };

const AT_A_TIME = 60;

/** Returns a function that draws a deck, and remembers the search between drawings. */
export function deckView(refresh) {
  let search = "";
  let shown = AT_A_TIME;

  const setDeck = (deck, ids, inDeck) =>
    api("PUT", `/api/cards/${deck.id}/deck`, { ids, in_deck: inDeck }).then(refresh);

  const setAll = async (deck, inDeck) => {
    const title = inDeck ? tr("Put all animals in the deck?") : tr("Take all animals out of the deck?");
    const text = tr("Answers, photos and tags stay.");
    if (await confirm({ title, text, picture: "1F3B4", danger: false })) await setDeck(deck, null, inDeck);
  };

  const matches = (card) =>
    Object.values(card.names).some((name) => plain(name).includes(plain(search.trim())));

  return (deck, decks) => {
    const found = deck.cards.filter(matches).sort(ownFirstByName());
    const inDeck = deck.cards.filter((card) => card.in_deck);
    const [some, all] = [number(inDeck.length), number(deck.cards.length)];
    return page(
      TITLE,
      decks.length > 1 &&
        h(
          "div.row",
          decks.map((each) => button({ label: each.names, href: `#/cards/${each.id}` })),
        ),
      untagged(deck, inDeck.filter((card) => !card.tagged).length),
      h(
        "div.deck-bar",
        h(
          "div.row",
          h("h2", tr("{some} of {all} in the deck", { some, all })),
          button({ label: tr("All"), look: "small", onclick: () => setAll(deck, true) }),
          button({ label: tr("None"), look: "small", onclick: () => setAll(deck, false) }),
        ),
        field({ label: tr("Search"), value: search, oninput: (text) => (search = text) }),
      ),
      h(
        "div.animals",
        tile({
          class: "more",
          picture: "plus",
          label: tr("New animal"),
          href: `#/cards/${deck.id}/+`,
        }),
        tile({
          class: "more",
          picture: "1F4CB",
          label: SHEET,
          onclick: () => openSheetDialog(deck, refresh),
        }),
        found
          .slice(0, shown)
          .map((card) => animal(deck, card, () => setDeck(deck, [card.id], !card.in_deck))),
      ),
      !found.length && notice({ picture: "1F50D", text: tr("No animal has that name.") }),
      found.length > shown &&
        h("div.row.centred", button({ label: tr("Show more"), onclick: () => (shown += AT_A_TIME) })),
    );
  };
}

/** So that "elephant" finds "Éléphant". */
function plain(words) {
  return words
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/œ/g, "oe")
    .replace(/’/g, "'");
}

function ownFirstByName() {
  const { compare } = new Intl.Collator(locale(), { numeric: true });
  return (one, other) =>
    Boolean(one.original) - Boolean(other.original) || compare(t(one.names), t(other.names));
}

function animal(deck, card, onclick) {
  const origin = ORIGINS[card.origin];
  const name = t(card.names);
  return h(
    "div.animal",
    { key: card.id, class: { aside: !card.in_deck } },
    h(
      "a.tile",
      { href: `#/cards/${deck.id}/${card.id}` },
      picture(card.photo || card.drawing, "", { class: { photo: card.photo } }),
      h("span.tile-label", name),
      h("span.origin", picture(origin.picture), origin.label),
    ),
    h(
      "button.deck-tick",
      {
        type: "button",
        "aria-pressed": card.in_deck,
        "aria-label": tr("In the deck: {name}", { name }),
        onclick,
      },
      h("span", picture("check")),
    ),
  );
}

function untagged(deck, count) {
  if (!count) return null;
  const text = trPlural(
    "One animal in the deck has no tag yet.",
    "{n} animals in the deck have no tag yet.",
    count,
  );
  const label = tr("Tag the cards");
  return notice(
    { picture: "1F3F7", text, look: "warning" },
    h("div", button({ label, look: "small", href: `#/setup/tag/${deck.id}` })),
  );
}
