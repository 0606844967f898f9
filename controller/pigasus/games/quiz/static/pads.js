// The two answers, with the faces of those who gave them.

import {
  face,
  gameOf,
  h,
  lightAt,
  live,
  picture,
  pieceOf,
  playerAt,
  ring,
  say,
  sickReaders,
  tr,
} from "/static/js/kit/index.js";
import { lying } from "/static/js/virtual-table/moves.js";

export const ANSWERS = ["yes", "no"];

export function pads(view, message) {
  return h(
    "div.quiz-pads",
    ANSWERS.map((answer) => pad(answer, view, message.pad === answer)),
  );
}

/** On screen it takes a chip. At a real table a tap says what it means. */
function pad(answer, view, meant) {
  const { game, virtual_table: onScreen } = live.state;
  const { names, picture: source } = gameOf("quiz").pads[answer];
  const position = game.ring.indexOf(answer);
  const right = view.last && view.last.answer;
  const sick = sickReaders().find((reader) => reader.position === position);
  // A tap on screen is drawn at once, before the table has confirmed it.
  const places = onScreen ? lying() : view.lying;
  const chips = Object.keys(places).filter((id) => places[id] === answer);
  const seats = Object.keys(view.said).filter((seat) => view.said[seat] === answer);
  const unanswered = chips.filter((id) => !seats.includes(pieceOf(id).seat));
  return h(
    `button.quiz-pad.${answer}`,
    {
      key: answer,
      type: "button",
      class: { meant, right: right === answer, wrong: right && right !== answer },
      "data-pad": onScreen ? answer : null,
      onclick: onScreen ? null : () => say(names),
    },
    lightAt(position),
    h("span.quiz-answer", picture(source), h("strong", names)),
    h(
      "span.quiz-chips",
      seats.map((seat) => answerOf(seat, view.last)),
      unanswered.map((id) => picture(pieceOf(id).picture, pieceOf(id).names, { key: id, class: "pop" })),
    ),
    sick && picture("1FA79", sick.message, { class: "quiz-plaster" }),
  );
}

function answerOf(seat, scored) {
  const won = scored && scored.winner === seat;
  return h(
    "span.quiz-answered.pop",
    { key: seat, role: "img", "aria-label": playerAt(seat).name },
    face(playerAt(seat)),
    won && picture("/pictures/quiz/piglet.svg", "", { class: "quiz-prize" }),
  );
}

/** On a real ring, a small map shows which two places are the answers. */
export function whereTheyLie() {
  const { game, virtual_table: onScreen } = live.state;
  if (onScreen || game.ring.length <= ANSWERS.length) return null;
  const place = (position) => {
    const id = game.ring[position];
    return id ? { content: picture(gameOf("quiz").pads[id].picture) } : {};
  };
  return h(
    "div.quiz-map",
    { role: "img", "aria-label": tr("Yes is on the left of the table, and no on the right.") },
    ring({ count: game.ring.length, place, fit: true }),
  );
}
