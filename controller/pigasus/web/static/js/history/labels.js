// What the pages of the history share.

import { face, h, list, picture, t, tr, trPlural } from "../kit/index.js";
import { NO_PICTURE } from "../kit/name-tags.js";

export const TITLE = tr("History");

/** A small picture that stands alone, or the name where there is none. */
export function sign(label, description = t(label.names)) {
  return label.picture === NO_PICTURE
    ? h("span.past-word", { title: description }, label.names)
    : picture(label.picture, description, { title: description });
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
  if (game.players.length === 1) return tr("{name} played alone", { name: names });
  return trPlural("{names} has won", "{names} have won", winners.length, { names });
}

export function scores(game) {
  const crowned = game.players.length > 1 ? game.winners : [];
  const score = (player) =>
    h(
      "span.past-score",
      h(
        "span.past-face",
        crowned.includes(player.seat) && picture("1F451", "", { class: "past-crown" }),
        face(player, game.kind),
      ),
      h("span.past-name", player.name),
      h("strong", t(game.scores[player.seat] || 0)),
    );
  return h("span.past-scores", game.players.map(score));
}
