// What the table's check before Play has found, each with the way to its remedy.

import { onBench } from "../kit/bench.js";
import { button, dialog, h, live, notice, picture, pieceOf, say, tr, trPlural } from "../kit/index.js";
import { choose, chosenGame, setRules } from "./draft.js";
import { houseRulesButton } from "./house-rules.js";
import { traitsButton } from "./traits.js";

const PICTURES = {
  "not-walked": "1F463",
  "too-many-traits": "1F9ED",
  "small-deck": "/pictures/common/unknown-card.svg",
};
const READY = tr("Now everything is ready.");

function pictureOf({ kind, pieces }) {
  return PICTURES[kind] || pieceOf(pieces[0]).picture;
}

function cardsOf(topic) {
  return topic.id === "animals" ? tr("Our animals") : topic.names;
}

/** The best remedy comes first. */
function remedies({ kind, pieces, house_rule: rule, instead }) {
  const game = chosenGame();
  const topic = game.topics.find(({ id }) => id === game.topic);
  const link = (icon, label, href) => button({ icon, label, look: "small", href });
  return [
    instead.rounds > 0 &&
      button({
        icon: "check",
        label: trPlural("Play {n} round", "Play {n} rounds", instead.rounds),
        look: "small",
        onclick: () => setRules(game, instead),
      }),
    kind === "not-walked" &&
      link("1F463", onBench() ? tr("Which reader is which?") : tr("Walk the ring"), "#/setup/walk"),
    kind === "not-walked" &&
      game.pieces.some((piece) => piece.kind === "mat") &&
      link("1F3F7", tr("Or tag the trait cards"), `#/setup/mats/${game.id}/${game.topic}`),
    kind === "too-many-traits" && traitsButton(),
    kind === "wrong-card" &&
      "traits" in instead &&
      button({
        icon: "check",
        label: tr("Play with the cards that lie there"),
        look: "small",
        onclick: () => setRules(game, instead),
      }),
    kind === "untagged" && link("1F3F7", tr("Tag them"), `#/setup/tag/${game.id}/${pieces[0]}`),
    kind === "small-deck" && topic && link(topic.picture, cardsOf(topic), `#/cards/${topic.id}`),
    rule && houseRulesButton("small"),
  ].filter(Boolean);
}

/** One line for the lobby. */
export function firstFinding([finding]) {
  return h(
    "div.lobby-hint.finding",
    picture(pictureOf(finding)),
    h("p", finding.message),
    remedies(finding)[0],
  );
}

/** It follows the table, and offers Play once nothing is left. */
export function showFindings(playButton) {
  const body = () => {
    const { findings } = live.state.lobby;
    if (!findings.length) return [notice({ picture: "1F389", text: READY, look: "good" }), playButton()];
    return [
      findings.map((finding) =>
        notice(
          { picture: pictureOf(finding), text: finding.message, look: "warning" },
          remedies(finding).length > 0 && h("div.row", remedies(finding)),
        ),
      ),
      findings.some(({ kind }) => kind === "not-walked" || kind === "untagged") &&
        button({
          icon: "1F4F1",
          label: tr("Play on the screen"),
          onclick: () => choose({ on_screen: true }),
        }),
    ];
  };
  say(live.state.lobby.findings[0].message);
  dialog({
    title: tr("Nearly ready!"),
    picture: "/pictures/common/logo.svg",
    body,
    look: "wide-when-low",
  });
}
