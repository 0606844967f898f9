// The end of any game: the winners, and one button.

import { api } from "./api.js";
import { confirm } from "./dialogs.js";
import { h } from "./dom.js";
import { ignoring } from "./handlers.js";
import { gameOf, live, playerAt } from "./live.js";
import { face, picture } from "./pictures.js";
import { button } from "./widgets.js";
import { tr } from "./words.js";

const CONFETTI = 24;

/**
 * `more` are further buttons, beside "Again". `gone` are the seats of those who left the game.
 * `question` is what to confirm() first, where Again would drop something.
 */
export function finish({ more = null, gone = [], question = null } = {}) {
  const again = async () => {
    if (!question || (await confirm(question))) await beginAgain(gone);
  };
  const winners = live.state.game.winners.map(playerAt);
  // One child alone has beaten nobody.
  const prize = live.state.game.players.length > 1 ? "1F451" : "1F31F";
  const confetti = Array.from({ length: winners.length ? CONFETTI : 0 }, (_, index) =>
    h("i", { style: { left: `${(index * 37) % 100}%`, "animation-delay": `${((index * 7) % 24) / 10}s` } }),
  );
  return h(
    "div.finish",
    h("div.confetti", confetti),
    h(
      "div.winners",
      winners.length
        ? winners.map((player) => h("span.winner", picture(prize, "", { class: "crown" }), face(player)))
        : picture("1F3C1"),
    ),
    h("h2", live.state.show.ending),
    h("div.row.centred", button({ icon: "again", label: tr("Again"), look: "go big", onclick: again }), more),
  );
}

function beginAgain(gone) {
  const { kind, players, settings, on_screen } = live.state.game;
  // After a change of the deck the table may choose other traits. The lobby shows where they go.
  const { lobby } = live.state;
  if (!on_screen && lobby && lobby.kind === kind && lobby.lay_out) return api("DELETE", "/api/game");
  const stayed = players.filter((player) => !gone.includes(player.seat));
  const playing = stayed.length >= gameOf(kind).fewest_players ? stayed : players;
  const seated = playing.map(({ seat, player_id, name, age, face, computer, settings }) =>
    player_id === null
      ? { seat, name, age, face, computer, settings }
      : { seat, player_id, computer, settings },
  );
  // The timings are the parent's, who may have changed them since. The traits may be the table's own
  // choice, which must not be remembered as the family's.
  const houseRules = {};
  gameOf(kind)
    .settings.filter((spec) => spec.house_rule && spec.id !== "traits" && spec.id in settings)
    .forEach((spec) => (houseRules[spec.id] = settings[spec.id]));
  // A parent may have laid out others in the set-up since.
  const next = lobby && lobby.kind === kind ? lobby.house_rules : {};
  if ("traits" in next && next.topic === gameOf(kind).topic) houseRules.traits = next.traits;
  // Where two children tap Again, the second finds the game on.
  return api("POST", "/api/game", {
    kind,
    players: seated,
    settings: houseRules,
    on_screen,
    check: true,
  })
    .catch(ignoring("game-on"))
    .catch(leadToRemedy);
}

/** The lobby shows what stands in the way, and how to mend it. A card on the centre only needs lifting. */
async function leadToRemedy(refusal) {
  // The state that has the finding may still be on its way.
  const { lobby } = refusal.code === "not-ready" ? await api("GET", "/api/state") : {};
  const needsMending = lobby && lobby.findings.some(({ kind }) => kind !== "on-centre");
  if (needsMending || refusal.code === "not-tagged") await api("DELETE", "/api/game");
  throw refusal;
}
