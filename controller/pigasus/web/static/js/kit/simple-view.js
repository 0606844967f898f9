// The scoreboard of a game that has no view.js. Its `game.view` is {prompt, picture, holders}.

import { piecesLyingOn } from "../virtual-table/panel.js";
import { press } from "./api.js";
import { h } from "./dom.js";
import { finish } from "./finish.js";
import { gameOf, live, playerAt } from "./live.js";
import { face, picture } from "./pictures.js";
import { ring } from "./ring.js";
import { seatColours } from "./seats.js";
import { say } from "./voice.js";
import { button } from "./widgets.js";
import { labelled } from "./words.js";

export const styles = "/static/css/simple-view.css";

/** A higher score is shown by its number alone. */
const MOST_STARS = 10;

export default function openSimpleView() {
  const { cards, answers_hidden: hidden } = gameOf(live.state.game.kind);
  return {
    ownRing: true,
    deck: hidden || Object.keys(cards).length > 0,
    render: ({ game }) => scoreboard(game, gameOf(game.kind)),
  };
}

function scoreboard(game, described) {
  const { prompt } = game.view;
  const over = game.finished && h("div.simple-finish", finish());
  return h(
    "div.simple",
    { class: { over: game.finished } },
    h(
      "div.simple-ring",
      ring({ count: game.ring.length, place: (at) => place(game, described, at), fit: true, over }),
    ),
    h(
      "div.simple-side",
      h("h1", described.names),
      prompt &&
        !game.finished &&
        h(
          "button.simple-prompt",
          { type: "button", "aria-live": "polite", onclick: () => say(prompt) },
          picture("1F4AC"),
          h("strong.pop", { key: prompt.en }, prompt),
        ),
      h(
        "div.simple-scores",
        game.players.map((player) => scoreOf(player, game.scores[player.seat])),
      ),
      !game.finished && h("div.row.centred", commandButtons(described)),
    ),
  );
}

function place({ ring: pads, view }, described, position) {
  const id = pads[position];
  const pad = id && described.pads[id];
  const seat = id && view.holders[id];
  const source = (!position && view.picture) || (pad && pad.picture);
  return {
    pad: id,
    label: pad && (seat ? labelled(pad.names, playerAt(seat).name) : pad.names),
    seat,
    class: { held: seat, unused: !pad },
    content: [
      source && picture(source, "", { key: source, class: { pop: !position } }),
      id && live.state.virtual_table && piecesLyingOn(id),
      seat && face(playerAt(seat)),
    ],
  };
}

function scoreOf(player, score) {
  const stars = Array.from({ length: score <= MOST_STARS ? score : 0 }, (_, index) =>
    picture("2B50", "", { key: index, class: "pop" }),
  );
  return h(
    "div.simple-score",
    { key: player.seat, style: seatColours(player.seat), "data-seat": player.seat },
    face(player),
    h("div.grow", h("strong", player.name), h("div.simple-stars", stars)),
    h("span.simple-total.pop", { key: `total ${score}` }, score),
  );
}

/** A command that takes arguments needs a view of the game's own. */
function commandButtons({ commands, button: onTable }) {
  return commands
    .filter(({ parent, names, args }) => !parent && names && !args.length)
    .map(({ name, names }) =>
      button({
        key: name,
        icon: name === onTable && "1F514",
        label: names,
        look: name === onTable ? "primary" : "",
        onclick: () => press(name),
      }),
    );
}
