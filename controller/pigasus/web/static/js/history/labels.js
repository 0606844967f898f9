// Names and pictures for the ids in a past game.

import { face, gameOf, h, list, picture, t } from "../kit/index.js";

export const TITLE = { en: "History", de: "Rückblick" };
const UNKNOWN = "2754";

/** The names and picture of a card. `decks` is /api/cards, which also has those that are put aside. */
export function cardOf(decks, kind, id) {
  const card = decks.map((deck) => deck.cards.find((each) => each.id === id)).find(Boolean);
  if (card) return { names: card.names, picture: card.photo || card.drawing };
  return gameOf(kind).pieces.find((piece) => piece.id === id) || { names: id, picture: UNKNOWN };
}

/** A card as a past game knew it. If it was deleted since, its id may now be another card's. */
export function pastCardOf(decks, game, id) {
  const deleted = game.deleted_cards.find((card) => card.id === id);
  return deleted ? { names: deleted.names, picture: UNKNOWN } : cardOf(decks, game.kind, id);
}

/** What a claim was made on: a pad, or a card that stands for it, such as a class card. */
export function padOf(kind, id) {
  const { pads, pieces } = gameOf(kind);
  return pads[id] || pieces.find((piece) => piece.id === id) || { names: id, picture: UNKNOWN };
}

/** A text that changes whenever the history may have changed. */
export function stamp(state) {
  return JSON.stringify([
    state.run,
    state.catalogue,
    state.history,
    state.game && [state.game.id, state.game.moment, state.game.scores, state.game.finished],
  ]);
}

/** How a game ended, as a heading. */
export function outcome(game) {
  if (game.status === "playing") return { en: "Still being played", de: "Läuft noch" };
  if (game.status === "abandoned") return { en: "Not played to the end", de: "Nicht zu Ende gespielt" };
  const winners = game.players.filter((player) => game.winners.includes(player.seat));
  if (game.table_won) return { en: "The table won", de: "Der Tisch hat gewonnen" };
  if (!winners.length) return { en: "Ended with no winner", de: "Ohne Sieg beendet" };
  const names = list(winners.map((player) => player.name));
  return { en: `${names} won`, de: `${names} ${winners.length > 1 ? "haben" : "hat"} gewonnen` };
}

export function scores(game) {
  const score = (player) =>
    h(
      "span.past-score",
      h(
        "span.past-face",
        game.winners.includes(player.seat) && picture("1F451", "", { class: "past-crown" }),
        face(player, game.kind),
      ),
      h("span.past-name", player.name),
      h("strong", t(game.scores[player.seat] || 0)),
    );
  return h("span.past-scores", game.players.map(score));
}
