// #/topics: all that a family can play on, and the way to a new topic.

import { fetched } from "../kit/fetched.js";
import { h, page, picture, tile, tr, trPlural } from "../kit/index.js";
import { NEW_TOPIC, openNewTopic } from "./new-topic.js";

export const styles = "/static/js/cards/cards.css";

export const TOPICS = { title: tr("Topics"), picture: "1F5C2", back: "#/parent" };

export default function open() {
  const decks = fetched();
  return {
    render(state) {
      const all = decks.get("/api/cards", `${state.run} ${state.catalogue}`);
      if (!all) return page(TOPICS, decks.trouble());
      const more = tile({ class: "more", picture: "plus", label: NEW_TOPIC, onclick: openNewTopic });
      return page(TOPICS, h("div.tiles.topic-tiles", all.map(topicTile), more));
    },
  };
}

function topicTile(deck) {
  return h(
    "a.tile",
    { key: deck.id, href: `#/cards/${deck.id}` },
    picture(deck.cover),
    h("span.tile-label", deck.names),
    h("span.muted", trPlural("{n} card", "{n} cards", deck.cards.length)),
    h("span.muted", trPlural("{n} trait", "{n} traits", deck.traits.length)),
  );
}
