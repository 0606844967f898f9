// The dialog with the chosen game's house rules. Each change is stored as it is made.

import { eagerSettings } from "../kit/eager.js";
import { button, dialog, h, live, notice, setting, toggle, tr } from "../kit/index.js";
import { choose, chosenGame } from "./draft.js";

const TITLE = tr("House rules");
const OWN_RULES = tr("Tap a player for a head start and other rules of their own.");

let latest = null;

/** Resolves once the table has every change. */
export function houseRulesSent() {
  return latest && latest.sent();
}

export function houseRulesButton(look = "") {
  return button({ icon: "1F4DC", label: TITLE, look, onclick: openHouseRules });
}

function openHouseRules() {
  const game = chosenGame();
  const rules = (latest = eagerSettings(`/api/lobby/games/${game.id}/rules`));
  let stored = null;
  const body = (close) => {
    const { lobby, simulated } = live.state;
    // Another tablet may choose another game meanwhile.
    if (lobby.kind === game.id) stored = lobby.house_rules;
    const specs = game.settings.filter((spec) => spec.house_rule && !spec.per_player && !spec.free_text);
    return [
      h(
        "div.house-rules",
        specs.map((spec) =>
          setting(spec, rules.valueOf(spec.id, stored), (value) => rules.set(spec.id, value)),
        ),
        !simulated &&
          toggle({
            label: tr("Play on the screen"),
            checked: Boolean(lobby.on_screen),
            disabled: ![null, "wanted"].includes(lobby.on_screen),
            onchange: (on) => choose({ on_screen: on }),
          }),
      ),
      game.settings.some((spec) => spec.per_player) && notice({ picture: "2696", text: OWN_RULES }),
      button({ icon: "check", label: tr("Done"), look: "go", onclick: () => close() }),
    ];
  };
  dialog({ title: TITLE, picture: "1F4DC", body, look: "wide-when-low" });
}
