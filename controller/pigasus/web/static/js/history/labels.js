// Names and pictures for the ids in a past game.

import { face, gameOf, h, list, picture, t, tr, trPlural } from "../kit/index.js";

export const TITLE = tr("History");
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
  if (game.status === "playing") return tr("Still being played");
  if (game.status === "abandoned") return tr("Not played to the end");
  const winners = game.players.filter((player) => game.winners.includes(player.seat));
  if (game.table_won) return tr("The table won");
  if (!winners.length) return tr("Ended with no winner");
  const names = list(winners.map((player) => player.name));
  return trPlural("{names} has won", "{names} have won", winners.length, { names });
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
