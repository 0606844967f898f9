// How to play: the goal, the rules in pictures, and the special cards.

import { dialog, h, live, picture, pieceOf, say, tr } from "/static/js/kit/index.js";
import { CENTRE, DISCARD, art, card, towards } from "./cards.js";
import { HOW, padMap } from "./pads.js";

export const GOAL = tr(
  "Line up your animals from small to big. Each scores its number, and the most points win.",
);
const OPENING = tr("A class sleeps until somebody puts its class card in the middle.");
const DISCARDING = tr("If nothing fits, discard a card. After each card you get a new one.");
const TAPPING = tr("A card with a tick fits now. Tap it, and then the place that lights up.");
// The printed cards speak of doors, which the screen does not have.
const SPECIALS_ON_SCREEN = {
  food: tr("Food goes in your line: the next animal there scores double."),
  cut: tr("A line cut goes on your line: next move, a smaller animal may join."),
  lock: tr("A lock goes on the other player’s line: nothing more joins it."),
  unlock: tr("A key opens one of your locked lines."),
  transfer: tr("A transfer goes in the middle: then you take one of the other player’s animals."),
};

export function aboutSpecial(id) {
  return live.state.virtual_table ? SPECIALS_ON_SCREEN[id.split("-")[0]] : pieceOf(id).about;
}

export function goalPictures() {
  return [card("mammals-1"), card("mammals-4"), card("mammals-7"), towards(), picture("1F451")];
}

export function showHelp() {
  say(GOAL, { forAll: true });
  dialog({ title: tr("How to play"), picture: art("cover"), body, wide: true });
}

function body() {
  const { game, virtual_table: onScreen } = live.state;
  const specials = game.settings.specials === false ? [] : Object.keys(SPECIALS_ON_SCREEN);
  return [
    h(
      "div.columns.chordata-help",
      h(
        "div.stack.tight",
        rule(goalPictures(), GOAL),
        !game.settings["open-classes"] &&
          rule([card("class-birds"), towards(), picture(art(CENTRE))], OPENING),
        onScreen && rule([picture("2705"), picture("1F446")], TAPPING),
        rule([picture(art(DISCARD))], DISCARDING),
      ),
      specials.length > 0 &&
        h(
          "div.stack.tight",
          specials.map((kind) => rule(card(`${kind}-1`), aboutSpecial(`${kind}-1`))),
        ),
    ),
    !onScreen && [h("p", HOW), h("div.pad-map-box", padMap(live.state))],
  ];
}

/** A tap says it. */
function rule(pictures, text) {
  return h(
    "button.rule",
    { type: "button", onclick: () => say(text, { forAll: true }) },
    h("span.rule-pictures", pictures),
    h("span", text),
  );
}
