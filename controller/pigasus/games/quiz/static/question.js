// The card and the trait that are asked about, and what the table says of them.

import {
  h,
  orNameTag,
  picture,
  pictureOf,
  say,
  seatColours,
  shrinkToFit,
  wordsOf,
} from "/static/js/kit/index.js";
import { whereTheyLie } from "./pads.js";

/** A tap says it again. */
export function question(view, message) {
  const { question: asked, last } = view;
  const isTheQuestion = message.look === "question";
  const answer = last && last.answer;
  return h(
    "button.quiz-question",
    { type: "button", "aria-live": "polite", onclick: () => say(wordsOf(message)) },
    asked
      ? h(
          "span.quiz-pictures",
          { key: asked.number },
          shown("card", asked.card_picture, asked.card_names, 2 * asked.number),
          answer
            ? h("span.quiz-link.pop", { key: answer }, picture(`/pictures/quiz/${answer}.svg`))
            : h("span.quiz-link.asks", { key: "asks", "aria-hidden": true }, "?"),
          shown("trait", asked.trait_picture, asked.trait_names, 2 * asked.number + 1),
        )
      : h(
          "span.quiz-pictures",
          { key: "none" },
          h("span.quiz-host", whereTheyLie() || picture("/pictures/quiz/piglet.svg")),
        ),
    h(
      "span.quiz-words",
      { class: { told: asked && !isTheQuestion }, ondraw: shrinkToFit },
      asked && h("strong.quiz-asked", asked.text),
      !isTheQuestion && remark(message),
    ),
  );
}

function shown(kind, source, names, nth) {
  return h(
    `span.quiz-${kind}.pop`,
    picture(orNameTag(source, names, nth), names, { class: { photo: source.startsWith("/photos/") } }),
  );
}

function remark({ pictures, text, note, seat }) {
  const drawn = (each) =>
    h("span.quiz-sign", pictureOf(each), each.badge && h("span.quiz-badge", picture(each.badge)));
  return h(
    "span.quiz-remark",
    { style: seatColours(seat) },
    h("span.quiz-signs", pictures.map(drawn)),
    h("span.quiz-said", h("strong", text), note && [" ", note]),
  );
}
