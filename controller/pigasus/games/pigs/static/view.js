// The scoreboard for Pigs.

import {
  api,
  askForSeat,
  button,
  chosenSeat,
  finish,
  h,
  live,
  picture,
  playerAt,
  press,
  redraw,
  toast,
  tr,
  trIn,
} from "/static/js/kit/index.js";
import { board } from "./board.js";
import { bubble } from "./bubble.js";
import { corrections, undoQuestion } from "./corrections.js";
import { PHOTO_FINISH, closePhotoFinish, photoFinish, races } from "./photo-finish.js";
import { scores } from "./scores.js";
import { scoringShown } from "./scoring.js";
import { trait, why } from "./pieces.js";

const MOST_DOTS = 8;
/** For so long nobody can pass, so that one child's second tap is not taken for the next child's. */
const NEW_TURN_MS = 1200;

export default function openPigs() {
  let newTurn = null;
  const settle = () => {
    newTurn = null;
    redraw();
  };
  return {
    ownRing: true,
    get deck() {
      return !live.state.game.view.table_deals;
    },
    turn: (state) => state.game.view.turn,
    render: (state) => render(state.game, newTurn !== null),
    happen({ kind }) {
      if (kind === "opened") closePhotoFinish();
      if (kind !== "turn") return;
      clearTimeout(newTurn);
      newTurn = setTimeout(settle, NEW_TURN_MS);
    },
    corrections: corrections(),
    undoQuestion,
    close: () => clearTimeout(newTurn),
  };
}

function render({ view, finished, winners }, turnIsNew) {
  const show = scoringShown();
  const over = finished && !show;
  const end =
    over &&
    h(
      "div.pigs-end",
      { class: { shared: winners.length > 1 } },
      finish({
        gone: view.dropped,
        ...(live.state.show.message.look === "tie-break" && tieBreakOffer()),
      }),
    );
  return h(
    "div.pigs",
    { class: { over }, "data-phase": show ? "scoring" : view.phase },
    board(view, show, end),
    h(
      "div.pigs-side",
      !over && rounds(view, show),
      bubble(),
      scores(view, show),
      h(
        "div.pigs-actions",
        show
          ? button({
              key: "skip",
              icon: "skip",
              label: trIn("a scoring", "Skip"),
              onclick: () => api("POST", "/api/game/skip"),
            })
          : actions(view, turnIsNew),
      ),
    ),
  );
}

function tieBreakOffer() {
  return {
    more: button({
      icon: "1F3C1",
      label: tr("Tie-break"),
      look: "primary",
      onclick: () => press("tie-break"),
    }),
    question: {
      title: tr("Begin a new game, with no tie-break?"),
      text: tr("Then you share this win."),
      picture: "1F91D",
      danger: false,
    },
  };
}

function rounds(view, show) {
  const { round, practice } = show ? show.scoring : view;
  const title = practice
    ? tr("Practice round")
    : round > view.rounds
      ? tr("Tie-break")
      : tr("Round {round} of {rounds}", { round, rounds: view.rounds });
  const dots = Array.from({ length: view.rounds <= MOST_DOTS ? view.rounds : 0 }, (_, index) =>
    h("i", { class: { done: index + 1 < round, now: index + 1 === round } }),
  );
  return h("div.pigs-rounds", h("h1", title), practice ? picture("1F9F8") : h("span", dots));
}

/** At a real table the button is for whoever has the turn. On screen it is for this tablet's player. */
function pass(turn) {
  if (!live.state.virtual_table) return press("pass", turn);
  return chosenSeat() ? press("pass", chosenSeat()) : askForSeat();
}

function actions(view, turnIsNew) {
  const open = view.phase === "round";
  const all = races(view);
  const reason = !open && view.last && why(view.last);
  return [
    open &&
      view.interrupted &&
      button({
        key: "go-on",
        "data-corner": "top-left",
        icon: "play",
        label: tr("Go on"),
        look: "go",
        onclick: () => press("go-on"),
      }),
    open &&
      view.turn &&
      button({
        key: `pass ${view.turn}`,
        "data-corner": "bottom-left",
        icon: "skip",
        label: tr("Pass"),
        disabled: playerAt(view.turn).computer || turnIsNew,
        onclick: () => pass(view.turn),
      }),
    open &&
      button({
        key: "end",
        icon: "1F514",
        label: tr("End round"),
        look: "primary",
        onclick: () => press("ask-to-end"),
      }),
    view.table_deals &&
      view.phase === "waiting" &&
      button({
        key: "deal",
        icon: "play",
        label: tr("Next card"),
        look: "primary",
        onclick: () => press("deal"),
      }),
    reason &&
      button({
        key: "why",
        "data-corner": "bottom-left",
        icon: "1F4A1",
        label: tr("Why?"),
        onclick: () => toast(reason, trait(view.last.why).picture),
      }),
    all.length > 0 &&
      button({
        key: "photo",
        "data-corner": "top-right",
        icon: "1F4F8",
        [open ? "title" : "label"]: PHOTO_FINISH,
        onclick: () => photoFinish(all),
      }),
  ];
}
