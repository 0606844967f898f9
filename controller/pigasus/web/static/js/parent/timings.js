// Each game's settings that are no house rules: how long things take, and how wide a dead heat is.

import { eagerSettings } from "../kit/eager.js";
import { button, confirm, h, live, notice, page, setting } from "../kit/index.js";

const NOTE = {
  en: "All in milliseconds: 1,000 are one second. They hold from the next game on.",
  de: "Alle in Millisekunden: 1.000 sind eine Sekunde. Sie gelten ab dem nächsten Spiel.",
};

export function timings() {
  const editors = live.games.map((game) => eagerSettings(`/api/games/${game.id}/rules`));
  return () =>
    page(
      { title: { en: "Timings", de: "Zeiten" }, picture: "23F1", back: "#/parent" },
      notice({ text: NOTE }),
      live.games.map((game, index) => forGame(game, editors[index])),
    );
}

function forGame(game, rules) {
  const specs = game.settings.filter((spec) => !spec.house_rule);
  const reset = async () => {
    if (
      !(await confirm({ title: { en: "Back to the usual timings?", de: "Zurück zu den üblichen Zeiten?" } }))
    )
      return;
    specs.forEach((spec) => rules.set(spec.id, spec.default));
  };
  return h(
    "section.card.stack.tight",
    { key: game.id },
    h("h2", game.names),
    specs.map((spec) =>
      setting(spec, rules.valueOf(spec.id, game.rules), (value) => rules.set(spec.id, value)),
    ),
    specs.some((spec) => spec.id in game.rules) &&
      h(
        "div",
        button({ icon: "undo", label: { en: "Usual timings", de: "Übliche Zeiten" }, onclick: reset }),
      ),
  );
}
