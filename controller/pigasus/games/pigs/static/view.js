// The scoreboard for Pigs.

import {
  askForSeat,
  button,
  chosenSeat,
  finish,
  h,
  live,
  picture,
  playerAt,
  press,
  say,
  seatColours,
  shrinkToFit,
  toast,
} from "/static/js/kit/index.js";
import { board } from "./board.js";
import { corrections, undoQuestion } from "./corrections.js";
import { ending } from "./end-messages.js";
import { words } from "./messages.js";
import { Narrator } from "./narrator.js";
import { PHOTO_FINISH, photoFinish, races } from "./photo-finish.js";
import { scores } from "./scores.js";
import { offersTieBreak, trait, why } from "./pieces.js";

const MOST_DOTS = 8;

export default function openPigs() {
  const narrator = new Narrator();
  return {
    ownRing: true,
    deck: true,
    turn: (state) => state.game.view.turn,
    render: (state) => render(state.game, narrator),
    happen: (happening) => narrator.happen(happening),
    showing: () => Boolean(narrator.show),
    corrections: corrections(),
    undoQuestion,
    close: () => narrator.close(),
  };
}

function render({ view, finished, winners }, narrator) {
  const { show } = narrator;
  const over = finished && !show;
  const end =
    over &&
    h(
      "div.pigs-end",
      { class: { shared: winners.length > 1 } },
      finish({
        text: ending(view, winners),
        gone: view.dropped,
        ...(offersTieBreak(view) && tieBreakOffer()),
      }),
    );
  return h(
    "div.pigs",
    { class: { over }, "data-phase": show ? "scoring" : view.phase },
    board(view, show, end),
    h(
      "div.pigs-side",
      !over && rounds(view, show),
      bubble(narrator.message()),
      scores(view, show),
      h(
        "div.pigs-actions",
        show
          ? button({
              key: "skip",
              icon: "skip",
              label: { en: "Skip", de: "Weiter" },
              onclick: () => narrator.skip(),
            })
          : actions(view, narrator),
      ),
    ),
  );
}

function tieBreakOffer() {
  return {
    more: button({
      icon: "1F3C1",
      label: { en: "Tie-break", de: "Stechen" },
      look: "primary",
      onclick: () => press("tie-break"),
    }),
    question: {
      title: { en: "Begin a new game, with no tie-break?", de: "Neues Spiel, ganz ohne Stechen?" },
      text: { en: "Then you share this win.", de: "Dann teilt ihr euch diesen Sieg." },
      picture: "1F91D",
      danger: false,
    },
  };
}

function rounds(view, show) {
  const { round, practice } = show ? show.scoring : view;
  const title = practice
    ? { en: "Practice round", de: "Proberunde" }
    : round > view.rounds
      ? { en: "Tie-break", de: "Stechen" }
      : { en: `Round ${round} of ${view.rounds}`, de: `Runde ${round} von ${view.rounds}` };
  const dots = Array.from({ length: view.rounds <= MOST_DOTS ? view.rounds : 0 }, (_, index) =>
    h("i", { class: { done: index + 1 < round, now: index + 1 === round } }),
  );
  return h("div.pigs-rounds", h("h1", title), practice ? picture("1F9F8") : h("span", dots));
}

/** A tap says it again. */
function bubble(message) {
  const { pictures, text, note, seat, long } = message;
  return h(
    "button.pigs-bubble",
    {
      type: "button",
      class: { long },
      style: seatColours(seat),
      "aria-live": "polite",
      onclick: () => say(words(message)),
    },
    h(
      "span.pigs-message",
      { ondraw: shrinkToFit },
      h("span.pigs-pictures", { class: { many: pictures.length > 3, crowd: pictures.length > 4 } }, pictures),
      h("span.pigs-words", h("strong", text), note && h("span", note)),
    ),
  );
}

/** At a real table the button is for whoever has the turn. On screen it is for this tablet's player. */
function pass(turn) {
  if (!live.state.virtual_table) return press("pass", turn);
  return chosenSeat() ? press("pass", chosenSeat()) : askForSeat();
}

function actions(view, narrator) {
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
        label: { en: "Go on", de: "Weiter" },
        look: "go",
        onclick: () => press("go-on"),
      }),
    open &&
      view.turn &&
      button({
        key: `pass ${view.turn}`,
        "data-corner": "bottom-left",
        icon: "skip",
        label: { en: "Pass", de: "Passen" },
        disabled: playerAt(view.turn).computer || narrator.turnIsNew,
        onclick: () => pass(view.turn),
      }),
    open &&
      button({
        key: "end",
        icon: "1F514",
        label: { en: "End round", de: "Runde beenden" },
        look: "primary",
        onclick: () => press("ask-to-end"),
      }),
    reason &&
      button({
        key: "why",
        "data-corner": "bottom-left",
        icon: "1F4A1",
        label: { en: "Why?", de: "Warum?" },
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
