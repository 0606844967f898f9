// Between games: choose one, say who plays, and begin.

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
  toast,
} from "../kit/index.js";
import { choose, chosenGame, sitterAt } from "./draft.js";
import { explore } from "./explore.js";
import { firstFinding, showFindings } from "./findings.js";
import { houseRulesButton, houseRulesSent } from "./house-rules.js";
import { pickPlayer } from "./joining.js";
import { seatCard, settleNames } from "./seats.js";

const HOW_TO_JOIN = {
  en: "To join, put a chip of your colour on the centre.",
  de: "Zum Mitspielen leg einen Chip deiner Farbe in die Mitte.",
};
const SETTING_UP = {
  en: "A parent is setting the table up.",
  de: "Die Eltern richten gerade den Tisch ein.",
};

export default function openLobby() {
  const { lobby } = live.state;
  if (!lobby.on_screen && !lobby.findings.length && freeChip()) say(HOW_TO_JOIN, { after: true });
  return { render, happen, virtualTable: (state) => ({ kind: state.lobby.kind, few: true }) };
}

function render(state) {
  const game = chosenGame();
  return h(
    "div.lobby",
    h("h1.unseen", { en: "Choose a game and players", de: "Spiel und Mitspieler wählen" }),
    h("div.boxes", live.games.map(gameTile)),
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
      button({ icon: "1F50D", label: { en: "Explore", de: "Entdecken" }, href: `#/explore/${game.id}` }),
    ),
  );
}

function playButton() {
  const ready = enoughPlayers() && !live.state.lobby.findings.length;
  return button({
    icon: "play",
    label: { en: "Play", de: "Spielen" },
    look: ready ? "go big" : "big",
    onclick: begin,
  });
}

function enoughPlayers() {
  return live.state.lobby.seats.length >= chosenGame().fewest_players;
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
  );
}

function whyOnScreen(state, game) {
  return {
    "no-readers": {
      en: "The table has no readers yet, so you play on the screen.",
      de: "Der Tisch hat noch keine Leser. Ihr spielt am Bildschirm.",
    },
    "too-few-readers": {
      en: `This game needs ${game.readers} readers and the table has ${state.readers}, so you play on the screen.`,
      de: `Dieses Spiel braucht ${game.readers} Leser, der Tisch hat ${state.readers}. Ihr spielt am Bildschirm.`,
    },
    "not-tagged": {
      en: "Too few of this game’s pieces are tagged, so you play on the screen.",
      de: "Für dieses Spiel sind zu wenige Teile angelernt. Ihr spielt am Bildschirm.",
    },
    wanted: { en: "You play on the screen.", de: "Ihr spielt am Bildschirm." },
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
  const chip = freeChip();
  return h("div.lobby-hint", chip && [picture(chip.picture), h("p", HOW_TO_JOIN)]);
}

function wayToTheTable(why) {
  if (why === "too-few-readers") return null;
  if (why !== "wanted")
    return button({
      icon: "1F527",
      label: { en: "Set up", de: "Einrichten" },
      look: "small",
      href: "#/setup",
    });
  const label = { en: "Use the table", de: "Lieber am Tisch" };
  return button({ label, look: "small", onclick: () => choose({ on_screen: false }) });
}

function freeChip() {
  return chosenGame().pieces.find((piece) => piece.seat && piece.tagged && !sitterAt(piece.seat));
}

async function begin() {
  await houseRulesSent();
  if (!live.state.lobby) return null;
  const game = chosenGame();
  if (live.state.lobby.findings.length) return showFindings(playButton);
  if (!enoughPlayers()) {
    closeDialogs();
    const fewest = game.fewest_players;
    return toast(
      {
        en: `It takes ${fewest} to play. Who else joins in?`,
        de: `Ihr müsst mindestens ${fewest} sein. Wer spielt noch mit?`,
      },
      "1F465",
    );
  }
  if (!(await settleNames(game))) return null;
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
