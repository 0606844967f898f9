// The quiz's part of the parent's hand.

import { api, button, face, gameOf, h, picture, sickReaders, tr } from "/static/js/kit/index.js";
import { ANSWERS } from "./pads.js";

export function corrections({ game }, hand) {
  if (game.finished) return null;
  const end = () => hand.correct("end-game", {}, { title: tr("End the game with the pigs as they stand?") });
  const sick = sickReaders().map(({ position }) => game.ring[position]);
  return [
    game.view.phase === "question" &&
      ANSWERS.filter((pad) => sick.includes(pad)).map((pad) => answerFor(pad, game, hand)),
    h("div.row.centred", button({ icon: "1F3C1", label: tr("End the game now"), onclick: end })),
  ];
}

/** The parent says whose chips lie on a pad whose reader is out, the first one first. */
function answerFor(pad, { players, view }, hand) {
  const { names, picture: source } = gameOf("quiz").pads[pad];
  const place = (seat) => {
    const chip = gameOf("quiz").pieces.find((piece) => piece.seat === seat && !(piece.id in view.lying));
    return hand.change(() => api("POST", "/api/game/place", { piece: chip.id, pad }));
  };
  const option = (player) =>
    h(
      "button.tile",
      {
        key: player.seat,
        type: "button",
        disabled: player.seat in view.said,
        onclick: () => place(player.seat),
      },
      face(player),
      h("span.tile-label", player.name),
    );
  return h(
    "section.card.stack.tight",
    { key: pad },
    h(
      "h3",
      picture(source),
      " ",
      tr("Who has answered “{answer}”? Begin with the first.", { answer: names }),
    ),
    h("div.tiles.small", players.map(option)),
  );
}

/** What Undo would take back, as a question. */
export function undoQuestion({ game }) {
  const { undo, winners } = game.view;
  if (!undo) return null;
  if (undo === "end-game") return { title: tr("Go on with the game?") };
  return {
    title: tr("Take back the scoring of question {number}?", { number: winners.length }),
    text: tr("The table then asks it again."),
  };
}
