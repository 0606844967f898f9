// All the animals, each with a tick for "in the deck".

import { api, button, confirm, field, h, notice, number, page, picture, t, tile } from "../kit/index.js";
import { ORIGINS } from "./origins.js";
import { SHEET, openSheetDialog } from "./sheet.js";

export const TITLE = { title: { en: "Our animals", de: "Unsere Tiere" }, picture: "1F992", back: "#/parent" };

const AT_A_TIME = 60;

/** Returns a function that draws a deck, and remembers the search between drawings. */
export function deckView(refresh) {
  let search = "";
  let shown = AT_A_TIME;

  const setDeck = (deck, ids, inDeck) =>
    api("PUT", `/api/cards/${deck.id}/deck`, { ids, in_deck: inDeck }).then(refresh);

  const setAll = async (deck, inDeck) => {
    const title = inDeck
      ? { en: "Put all animals in the deck?", de: "Alle Tiere in den Stapel legen?" }
      : { en: "Take all animals out of the deck?", de: "Alle Tiere aus dem Stapel nehmen?" };
    const text = {
      en: "Answers, photos and tags stay.",
      de: "Antworten, Fotos und angelernte Karten bleiben.",
    };
    if (await confirm({ title, text, picture: "1F3B4", danger: false })) await setDeck(deck, null, inDeck);
  };

  const matches = (card) =>
    `${card.names.en} ${card.names.de}`.toLowerCase().includes(search.trim().toLowerCase());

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
          h("h2", { en: `${some} of ${all} in the deck`, de: `${some} von ${all} im Stapel` }),
          button({ label: { en: "All", de: "Alle" }, look: "small", onclick: () => setAll(deck, true) }),
          button({ label: { en: "None", de: "Keine" }, look: "small", onclick: () => setAll(deck, false) }),
        ),
        field({ label: { en: "Search", de: "Suchen" }, value: search, oninput: (text) => (search = text) }),
      ),
      h(
        "div.animals",
        tile({
          class: "more",
          picture: "plus",
          label: { en: "New animal", de: "Neues Tier" },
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
      !found.length &&
        notice({ picture: "1F50D", text: { en: "No animal has that name.", de: "So heißt kein Tier." } }),
      found.length > shown &&
        h(
          "div.row.centred",
          button({ label: { en: "Show more", de: "Mehr zeigen" }, onclick: () => (shown += AT_A_TIME) }),
        ),
    );
  };
}

function ownFirstByName() {
  const { compare } = new Intl.Collator(t({ en: "en", de: "de" }), { numeric: true });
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
        "aria-label": { en: `In the deck: ${name}`, de: `Im Stapel: ${name}` },
        onclick,
      },
      h("span", picture("check")),
    ),
  );
}

function untagged(deck, count) {
  if (!count) return null;
  const text =
    count === 1
      ? { en: "One animal in the deck has no tag yet.", de: "Ein Tier im Stapel hat noch keinen Aufkleber." }
      : {
          en: `${count} animals in the deck have no tag yet.`,
          de: `${count} Tiere im Stapel haben noch keinen Aufkleber.`,
        };
  const label = { en: "Tag the cards", de: "Karten anlernen" };
  return notice(
    { picture: "1F3F7", text, look: "warning" },
    h("div", button({ label, look: "small", href: `#/setup/tag/${deck.id}` })),
  );
}
