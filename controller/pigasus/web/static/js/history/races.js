// The races of a past game: for each card, who came first where, and by how much.

import { face, h, picture, tr } from "../kit/index.js";
import { lead } from "../kit/margins.js";
import { sign } from "./labels.js";

export function races(game) {
  if (!game.races.length) return null;
  const round = (id) => {
    const card = id && game.card_labels[id];
    return h(
      card ? "div.card.past-round" : "div.card",
      card && h("div.centred", picture(card.picture), h("h3", card.names)),
      h(
        "ul.stack.tight.past-races",
        game.races.filter((each) => each.card === id).map((each) => race(game, each)),
      ),
    );
  };
  const played = Array.from(new Set(game.races.map((each) => each.card)));
  return [h("h2", tr("Who was first")), h("div.columns.past-rounds", played.map(round))];
}

function race(game, ruling) {
  const [winner, loser] = [ruling.winner, ruling.loser].map((seat) =>
    game.players.find((player) => player.seat === seat),
  );
  const names = { winner: winner.name, loser: loser.name };
  const level = ruling.by === "younger" || ruling.by === "toss";
  return h(
    "li.past-race",
    sign(game.pad_labels[ruling.pad]),
    face(winner, game.kind),
    h(
      "div",
      h("strong", level ? tr("{winner}, level with {loser}", names) : tr("{winner} before {loser}", names)),
      h("div.muted", lead(ruling)),
    ),
  );
}
