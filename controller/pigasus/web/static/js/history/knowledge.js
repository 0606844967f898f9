// What one child knows, and what is still tricky. It counts only the answers that the child gave.

import { fetched } from "../kit/fetched.js";
import { h, notice, page, picture, say, tr } from "../kit/index.js";
import { answerSheetButton } from "./answer-sheet.js";
import { sign, stamp } from "./labels.js";

const MOST_MISTAKES = 6;
const MOST_SHOWN = 60;

export function knowledge() {
  const known = fetched();
  return (state, player) => {
    const topics = known.get(`/api/history/players/${player.id}`, stamp(state));
    const nothing = tr("After a few rounds, this page shows what {name} knows.", { name: player.name });
    return page(
      { title: player.name, picture: player.face || "1F642", back: "#/history" },
      known.trouble(),
      topics && !topics.length && notice({ picture: "1F331", text: nothing }),
      topics && topics.length > 0 && [topics.map(report), h("div.row.centred", answerSheetButton(player))],
    );
  };
}

function report(topic) {
  const groups = (verdict, order = (counts) => counts) =>
    [
      [tr("Cards"), topic.cards],
      [tr("Traits"), topic.traits],
    ].map(([heading, all]) => {
      const counts = order(all.filter((count) => count.verdict === verdict)).slice(0, MOST_SHOWN);
      return counts.length > 0 && [h("h3", heading), h("div.knowing", counts.map(tally))];
    });
  const part = (look, source, heading, content) =>
    content.some(Boolean) &&
    h("div.card.stack.tight", { class: look }, h("h2", picture(source), " ", heading), content);
  return [
    h("h2", picture(topic.label.picture), " ", topic.label.names),
    part("knows", "2B50", tr("Knows well"), groups("known")),
    part(
      "misses",
      "1F331",
      tr("Still tricky"),
      groups("tricky", (counts) => counts.reverse()),
    ),
    part(
      "",
      "1F4AC",
      tr("Worth a talk"),
      topic.mistakes.slice(0, MOST_MISTAKES).map((each) => mistake(topic, each)),
    ),
    part("", "23F3", tr("Too few answers to tell"), groups("too-few")),
  ];
}

function tally({ id, label, right, wrong, verdict }) {
  const all = right + wrong;
  return h(
    "button.known",
    { key: id, type: "button", onclick: () => say(label.names) },
    picture(label.picture),
    h("span.tile-label", label.names),
    verdict !== "too-few" && h("span.share", h("span", { style: { width: `${(100 * right) / all}%` } })),
    h("span.muted", tr("{right} of {all} right", { right, all })),
  );
}

function mistake(topic, { card: cardId, trait: traitId, has_trait: isTrue, wrong, why }) {
  const labelOf = (counts, id) => counts.find((count) => count.id === id).label;
  const [card, trait] = [labelOf(topic.cards, cardId), labelOf(topic.traits, traitId)];
  const names = { card: card.names, trait: trait.names };
  const truth = isTrue ? tr("{card}: “{trait}” is true", names) : tr("{card}: “{trait}” is not true", names);
  return h(
    "div.mistake",
    picture(card.picture),
    h("span.past-claim", { class: { wrong: !isTrue } }, sign(trait), picture(isTrue ? "check" : "close")),
    h("div", h("strong", truth, ` (${wrong} ×)`), why && h("p.muted", why)),
  );
}
