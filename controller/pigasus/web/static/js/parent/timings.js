// Each game's settings that are no house rules: how long things take, and how wide a dead heat is.

import { eagerSettings } from "../kit/eager.js";
import { button, confirm, h, live, notice, page, setting, tr } from "../kit/index.js";

const NOTE = tr("All in milliseconds: 1,000 are one second. They hold from the next game on.");

export function timings() {
  const editors = live.games.map((game) => eagerSettings(`/api/games/${game.id}/rules`));
  return () =>
    page(
      { title: tr("Timings"), picture: "23F1", back: "#/parent" },
      notice({ text: NOTE }),
      live.games.map((game, index) => forGame(game, editors[index])),
    );
}

function forGame(game, rules) {
  const specs = game.settings.filter((spec) => !spec.house_rule && spec.remembered);
  const reset = async () => {
    if (!(await confirm({ title: tr("Back to the usual timings?") }))) return;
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
      h("div", button({ icon: "undo", label: tr("Usual timings"), onclick: reset })),
  );
}
