// The page of the quiz: the question in pictures, the two answers, and everybody's pigs.

import { api, button, finish, h, press, sickReaders, tr, trIn } from "/static/js/kit/index.js";
import { corrections, undoQuestion } from "./corrections.js";
import { pads, whereTheyLie } from "./pads.js";
import { question } from "./question.js";
import { pens, trail } from "./scores.js";

export default function openQuiz() {
  return { ownRing: true, render, corrections, undoQuestion };
}

function render({ game, show }) {
  const { view } = game;
  const over = game.finished && !show.step;
  const message = show.notice || show.message;
  return h(
    "div.quiz",
    { class: { over }, "data-phase": view.phase },
    trail(view),
    over ? h("div.quiz-end", finish()) : h("div.quiz-stage", question(view, message), pads(view, message)),
    h(
      "div.quiz-side",
      !over && view.question && whereTheyLie(),
      pens(view),
      !over && h("div.quiz-actions", action(view, show)),
    ),
  );
}

function action(view, show) {
  if (show.step) {
    const skip = () => api("POST", "/api/game/skip");
    return button({ key: "skip", icon: "skip", title: trIn("a scoring", "Skip"), onclick: skip });
  }
  const stuck =
    view.phase === "question"
      ? view.kept_open.length > 0 && Object.keys(view.said).length > 0
      : Object.keys(view.lying).length > 0 && sickReaders().length > 0;
  const goOn = () => press("go-on");
  return stuck && button({ key: "go-on", icon: "play", label: tr("Go on"), look: "go", onclick: goOn });
}
