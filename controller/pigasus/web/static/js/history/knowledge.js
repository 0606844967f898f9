// What one child knows, and what is still tricky. It counts only the answers that the child gave.

import { fetched } from "../kit/fetched.js";
import { gameOf, h, notice, page, picture, say, tr } from "../kit/index.js";
import { cardOf, padOf, stamp } from "./labels.js";

const KNOWN_SHARE = 0.75;
const MOST_MISTAKES = 6;
const MOST_SHOWN = 60;

export function knowledge() {
  const tallies = fetched();
  return (state, player, cards) => {
    const kinds = tallies.get(`/api/history/players/${player.id}`, stamp(state));
    const nothing = tr("After a few rounds, this page shows what {name} knows.", { name: player.name });
    return page(
      { title: player.name, picture: player.face || "1F642", back: "#/history" },
      tallies.trouble(),
      kinds && !kinds.length && notice({ picture: "1F331", text: nothing }),
      (kinds || []).filter(({ kind }) => gameOf(kind)).map((each) => report(each, cards)),
    );
  };
}

function report({ kind, cards: byCard, traits, mistakes }, cards) {
  const { cards: answers, pieces, names } = gameOf(kind);
  const known = ({ right, wrong }) => right >= KNOWN_SHARE * (right + wrong);
  // The family may since have corrected the card, and then the child was right all along.
  const stillWrong = ({ card, trait }) =>
    card in answers ? !answers[card].traits.includes(trait) : pieces.some((piece) => piece.id === card);
  const groups = (keep, order) =>
    [
      [tr("Cards"), order(byCard.filter(keep)), (id) => cardOf(cards, kind, id)],
      [tr("Traits"), order(traits.filter(keep)), (id) => padOf(kind, id)],
    ].map(
      ([heading, counts, thing]) =>
        counts.length > 0 && [
          h("h3", heading),
          h(
            "div.knowing",
            counts.slice(0, MOST_SHOWN).map((count) => tally(thing(count.id), count)),
          ),
        ],
    );
  const part = (look, source, heading, content) =>
    content.some(Boolean) &&
    h("div.card.stack.tight", { class: look }, h("h2", picture(source), " ", heading), content);
  return [
    h("h2", picture(`/pictures/${kind}/cover.svg`), " ", names),
    part(
      "knows",
      "2B50",
      tr("Knows well"),
      groups(known, (counts) => counts),
    ),
    part(
      "misses",
      "1F331",
      tr("Still tricky"),
      groups(
        (count) => !known(count),
        (counts) => counts.reverse(),
      ),
    ),
    part(
      "",
      "1F4AC",
      tr("Worth a talk"),
      mistakes
        .filter(stillWrong)
        .slice(0, MOST_MISTAKES)
        .map((each) => mistake(kind, each, cards)),
    ),
  ];
}

function tally(thing, { id, right, wrong }) {
  const all = right + wrong;
  return h(
    "button.known",
    { key: id, type: "button", onclick: () => say(thing.names) },
    picture(thing.picture),
    h("span.tile-label", thing.names),
    h("span.share", h("span", { style: { width: `${(100 * right) / all}%` } })),
    h("span.muted", tr("{right} of {all} right", { right, all })),
  );
}

function mistake(kind, { card, trait, wrong }, cards) {
  const [asked, pad] = [cardOf(cards, kind, card), padOf(kind, trait)];
  const answers = gameOf(kind).cards[card];
  const why = answers ? answers.why[trait] : asked.about;
  const times = wrong > 1 ? ` (${wrong} ×)` : "";
  return h(
    "div.mistake",
    picture(asked.picture),
    h("span.past-claim.wrong", picture(pad.picture), picture("close")),
    h(
      "div",
      h("strong", tr("{animal}: “{trait}” is not true", { animal: asked.names, trait: pad.names }), times),
      why && h("p.muted", why),
    ),
  );
}
