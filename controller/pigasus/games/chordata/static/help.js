// How to play: the goal, the rules in pictures, and the special cards.

import { dialog, h, live, picture, pieceOf, say } from "/static/js/kit/index.js";
import { CENTRE, DISCARD, art, card, towards } from "./cards.js";
import { HOW, padMap } from "./pads.js";

export const GOAL = {
  en: "Line up your animals from small to big. Each scores its number, and the most points win.",
  de: "Stell deine Tiere von klein nach groß auf. Jedes zählt seine Nummer, und die meisten Punkte gewinnen.",
};
const OPENING = {
  en: "A class sleeps until somebody puts its class card in the middle.",
  de: "Eine Klasse schläft, bis jemand ihre Klassenkarte in die Mitte legt.",
};
const DISCARDING = {
  en: "If nothing fits, discard a card. After each card you get a new one.",
  de: "Wenn nichts passt, leg eine Karte ab. Für jede Karte bekommst du eine neue.",
};
const TAPPING = {
  en: "A card with a tick fits now. Tap it, and then the place that lights up.",
  de: "Eine Karte mit Haken passt gerade. Tipp sie an und dann den Platz, der leuchtet.",
};
// The printed cards speak of doors, which the screen does not have.
const SPECIALS_ON_SCREEN = {
  food: {
    en: "Food goes in your line: the next animal there scores double.",
    de: "Futter kommt in deine Reihe: Das nächste Tier dort zählt doppelt.",
  },
  cut: {
    en: "A line cut goes on your line: next move, a smaller animal may join.",
    de: "Vordrängeln kommt auf deine Reihe: Im nächsten Zug darf ein kleineres Tier hinein.",
  },
  lock: {
    en: "A lock goes on the other player’s line: nothing more joins it.",
    de: "Ein Schloss kommt auf eine Reihe gegenüber: Dort kommt nichts mehr hinein.",
  },
  unlock: {
    en: "A key opens one of your locked lines.",
    de: "Ein Schlüssel öffnet eine deiner abgeschlossenen Reihen.",
  },
  transfer: {
    en: "A transfer goes in the middle: then you take one of the other player’s animals.",
    de: "Ein Wechsel kommt in die Mitte: Dann holst du dir ein Tier von gegenüber.",
  },
};

export function aboutSpecial(id) {
  return live.state.virtual_table ? SPECIALS_ON_SCREEN[id.split("-")[0]] : pieceOf(id).about;
}

export function goalPictures() {
  return [card("mammals-1"), card("mammals-4"), card("mammals-7"), towards(), picture("1F451")];
}

export function showHelp() {
  say(GOAL);
  dialog({ title: { en: "How to play", de: "So geht’s" }, picture: art("cover"), body, wide: true });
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
    { type: "button", onclick: () => say(text) },
    h("span.rule-pictures", pictures),
    h("span", text),
  );
}
