// How far the quiz has come, and everybody's pigs.

import { face, h, live, picture, playerAt, seatColours, tr } from "/static/js/kit/index.js";

const PIGLET = "/pictures/quiz/piglet.svg";

/** One stone for each question. Whoever has won one sits on it. */
export function trail({ questions, winners, question, phase }) {
  const number = Math.min(question ? question.number : winners.length + 1, questions);
  const stone = (_, index) => {
    const seat = winners[index];
    const look = { done: index < winners.length, now: index === winners.length && phase === "question" };
    return h("i", { class: look, style: seatColours(seat) }, seat && face(playerAt(seat)));
  };
  return h(
    "div.quiz-trail",
    h(
      "h1",
      phase === "finished" ? tr("Quiz") : tr("Question {number} of {questions}", { number, questions }),
    ),
    h("span", { "aria-hidden": true }, Array.from({ length: questions }, stone)),
  );
}

export function pens(view) {
  const { players } = live.state.game;
  return h(
    "div.quiz-pens",
    { "data-players": players.length },
    players.map((player) => pen(player, view)),
  );
}

function pen(player, { last, said, phase }) {
  const { seat } = player;
  const pigs = live.state.game.scores[seat];
  const gain = (last && last.gains[seat]) || 0;
  const herd = Array.from({ length: pigs }, (_, index) =>
    picture(PIGLET, "", { key: index, class: { arrives: gain > 0 && index === pigs - 1 } }),
  );
  return h(
    "div.quiz-pen",
    {
      key: seat,
      class: { thinks: phase === "question" && !said[seat] },
      style: seatColours(seat),
      "data-seat": seat,
    },
    face(player),
    h("strong.quiz-name", player.name),
    h("span.quiz-total", { key: `total ${pigs}`, class: { pop: gain } }, pigs),
    h(
      "span.quiz-herd",
      herd,
      gain < 0 && picture(PIGLET, "", { key: `gone ${last.number}`, class: "leaves" }),
    ),
  );
}
