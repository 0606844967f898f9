// Between games: choose one, say who plays, and begin.

import { benchPad, onBench } from "../kit/bench.js";
import { closeDialogs } from "../kit/dialogs.js";
import { ignoring } from "../kit/handlers.js";
import {
  api,
  button,
  complain,
  gameOf,
  h,
  language,
  live,
  picture,
  pieceOf,
  say,
  sound,
  t,
  toast,
  tr,
} from "../kit/index.js";
import { choose, chosenGame, sitterAt } from "./draft.js";
import { explore } from "./explore.js";
import { firstFinding, showFindings } from "./findings.js";
import { houseRulesButton, houseRulesSent } from "./house-rules.js";
import { pickPlayer } from "./joining.js";
import { layOutHint, showLayOut } from "./lay-out.js";
import { seatCard, settleNames } from "./seats.js";
import { topicRow } from "./topics.js";
import { traitsSent } from "./traits.js";

const howToJoin = () =>
  onBench()
    ? tr("To join, put a chip of your colour on “{name}”.", { name: benchPad(0).names })
    : tr("To join, put a chip of your colour on the centre.");
const SETTING_UP = tr("A parent is setting the table up.");

export default function openLobby() {
  return { render, happen, virtualTable: (state) => ({ kind: state.lobby.kind, few: true }) };
}

function render(state) {
  const game = chosenGame();
  return h(
    "div.lobby",
    h("h1.unseen", tr("Choose a game and players")),
    h("div.boxes", offered(state).map(gameTile)),
    topicRow(game),
    h(
      "div.seats",
      { class: `of-${game.seats.length}` },
      game.seats.map((seat) => seatCard(game, seat)),
    ),
    hint(state),
    h(
      "div.lobby-actions",
      houseRulesButton(),
      playButton(),
      button({ icon: "1F50D", label: tr("Explore"), href: `#/explore/${game.id}` }),
    ),
  );
}

function playButton() {
  const ready = enoughPlayers() && !live.state.lobby.findings.length;
  return button({
    icon: "play",
    label: tr("Play"),
    look: ready ? "go big" : "big",
    onclick: begin,
  });
}

function enoughPlayers() {
  return live.state.lobby.seats.length >= chosenGame().fewest_players;
}

/** What the table can play comes first. */
function offered(state) {
  return [false, true].flatMap((lacks) => live.games.filter((game) => lacksReaders(state, game) === lacks));
}

function lacksReaders(state, game) {
  return state.readers_live && !game.fits;
}

function gameTile(game) {
  const onclick = () => {
    say(game.names);
    // Not returned, so that a child who taps to and fro is never ignored.
    choose({ kind: game.id }).catch(complain);
  };
  return h(
    "button.tile.box",
    { key: game.id, type: "button", "aria-pressed": game.id === live.state.lobby.kind, onclick },
    picture(`/pictures/${game.id}/cover.svg`),
    h("span.tile-label", game.names),
    lacksReaders(live.state, game) &&
      h("span.box-needs", picture("1F4F1"), tr("On the table it needs {n} readers", { n: game.readers })),
  );
}

function whyOnScreen(state, game) {
  return {
    "no-readers": tr("The table has no readers yet, so you play on the screen."),
    "too-few-readers": tr(
      "This game needs {needed} readers and the table has {present}, so you play on the screen.",
      { needed: game.readers, present: state.readers },
    ),
    "not-tagged": tr("Too few of this game’s pieces are tagged, so you play on the screen."),
    wanted: tr("You play on the screen."),
  }[state.lobby.on_screen];
}

function hint(state) {
  const { findings, on_screen: why } = state.lobby;
  if (state.setup) return h("div.lobby-hint.finding", picture("270B"), h("p", SETTING_UP));
  if (findings.length) return firstFinding(findings);
  if (why)
    return h(
      "div.lobby-hint",
      picture("1F4F1"),
      h("p", whyOnScreen(state, chosenGame())),
      wayToTheTable(why),
    );
  if (state.lobby.lay_out && enoughPlayers()) return layOutHint(play);
  const chip = freeChip();
  const { dealing } = state.lobby;
  return h(
    "div.lobby-hint",
    (chip || dealing) && picture(chip ? chip.picture : "1F3B4"),
    h("p", [chip && t(howToJoin()), dealing && t(dealing.message)].filter(Boolean).join(" ")),
  );
}

function wayToTheTable(why) {
  if (why === "too-few-readers") return null;
  if (why !== "wanted")
    return button({
      icon: "1F527",
      label: tr("Set up"),
      look: "small",
      href: "#/setup",
    });
  const label = tr("Use the table");
  return button({ label, look: "small", onclick: () => choose({ on_screen: false }) });
}

function freeChip() {
  return chosenGame().pieces.find((piece) => piece.seat && piece.tagged && !sitterAt(piece.seat));
}

async function begin() {
  await Promise.all([houseRulesSent(), traitsSent()]);
  if (!live.state.lobby) return null;
  const game = chosenGame();
  if (live.state.lobby.findings.length) return showFindings(playButton);
  if (!enoughPlayers()) {
    closeDialogs();
    const fewest = game.fewest_players;
    return toast(tr("It takes {fewest} to play. Who else joins in?", { fewest }), "1F465");
  }
  return live.state.lobby.lay_out ? showLayOut(play) : play();
}

async function play() {
  if (!(await settleNames(chosenGame()))) return null;
  // Where two children tap Play, the second finds the game on.
  return api("POST", "/api/lobby/play", { language: language() }).catch(ignoring("game-on"));
}

function happen(happening) {
  if (happening.kind === "explore") respondToPiece(happening);
}

/** A chip on the centre joins, and anything else tells about itself. Resolves to true once a face is picked. */
export async function respondToPiece(happening) {
  const { seat } = pieceOf(happening.piece);
  if (!seat || happening.pad) return void explore(happening);
  // Games share pieces, and a chip must not switch away from the game that has been chosen.
  const fits = chosenGame().pieces.some((piece) => piece.id === happening.piece);
  const game = fits ? chosenGame() : gameOf(happening.game);
  closeDialogs();
  sound("click", seat);
  try {
    if (!fits) await choose({ kind: game.id });
    return await pickPlayer(game, seat);
  } catch (error) {
    return complain(error);
  }
}
