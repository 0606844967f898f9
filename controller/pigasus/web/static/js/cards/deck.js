// All the cards of a topic, each with a tick for "in the deck".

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
import { matches } from "../kit/search.js";
import { ORIGINS } from "./origins.js";
import { SHEET, openSheetDialog } from "./sheet.js";
import { taggingAddress, topicButtons, traitTiles } from "./topic.js";
import { isAnimals, wordingFor } from "./wording.js";

export const OUR_ANIMALS = { title: tr("Our animals"), picture: "1F992" };

const AT_A_TIME = 60;

/** Returns a function that draws a deck, and remembers the search between drawings. */
export function deckView(refresh, back) {
  let search = "";
  let shown = AT_A_TIME;

  const setDeck = (deck, ids, inDeck) =>
    api("PUT", `/api/cards/${deck.id}/deck`, { ids, in_deck: inDeck }).then(refresh);

  const setAll = async (deck, inDeck) => {
    const title = inDeck ? wordingFor(deck).allIn : wordingFor(deck).allOut;
    const text = tr("Answers, photos and tags stay.");
    if (await confirm({ title, text, picture: "1F3B4", danger: false })) await setDeck(deck, null, inDeck);
  };

  return (deck) => {
    const found = deck.cards.filter((card) => matches(card.names, search));
    if (!deck.computed) found.sort(ownFirstByName());
    const inDeck = deck.cards.filter((card) => card.in_deck);
    const [some, all] = [number(inDeck.length), number(deck.cards.length)];
    return page(
      isAnimals(deck) ? { ...OUR_ANIMALS, back } : { title: deck.names, picture: deck.cover, back },
      isAnimals(deck)
        ? untagged(deck, inDeck.filter((card) => !card.tagged).length)
        : [topicButtons(deck, refresh), traitTiles(deck, refresh)],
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
        "div.card-tiles",
        !deck.computed && [
          tile({
            class: "more",
            picture: "plus",
            label: wordingFor(deck).newCard,
            href: `#/cards/${deck.id}/+`,
          }),
          tile({
            class: "more",
            picture: "1F4CB",
            label: SHEET,
            onclick: () => openSheetDialog(deck, refresh),
          }),
        ],
        found
          .slice(0, shown)
          .map((card) => cardTile(deck, card, () => setDeck(deck, [card.id], !card.in_deck))),
      ),
      !found.length && notice({ picture: "1F50D", text: wordingFor(deck).noMatch }),
      found.length > shown &&
        h("div.row.centred", button({ label: tr("Show more"), onclick: () => (shown += AT_A_TIME) })),
    );
  };
}

function ownFirstByName() {
  const { compare } = new Intl.Collator(locale(), { numeric: true });
  return (one, other) =>
    Boolean(one.original) - Boolean(other.original) || compare(t(one.names), t(other.names));
}

function cardTile(deck, card, onclick) {
  const origin = ORIGINS[card.origin];
  const name = t(card.names);
  return h(
    "div.card-tile",
    { key: card.id, class: { aside: !card.in_deck } },
    h(
      "a.tile",
      { href: `#/cards/${deck.id}/${card.id}` },
      picture(card.photo || card.drawing, "", { class: { photo: card.photo } }),
      h("span.tile-label", name),
      isAnimals(deck) && h("span.origin", picture(origin.picture), origin.label),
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
    h("div", button({ label, look: "small", href: taggingAddress(deck) })),
  );
}
