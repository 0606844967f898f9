// Chordata's scoreboard. The tablet lies between the players, and each half faces its own.

import {
  button,
  cheer,
  finish,
  h,
  live,
  onPhone,
  redraw,
  say,
  soleSeat,
  sound,
} from "/static/js/kit/index.js";
import { keep, recall } from "/static/js/kit/storage.js";
import { classes, side } from "./board.js";
import { corrections, undoQuestion } from "./corrections.js";
import { handCard } from "./hand.js";
import { showHelp } from "./help.js";
import * as messages from "./messages.js";
import { howTo, padMap } from "./pads.js";

const NOTICE_MS = 8000;

export default function open() {
  /** A refusal or a parent's step, shown for a while: to both sides, or `only` to one. */
  let notice = null;
  let timer = null;
  let upright = recall("chordata-upright", false);

  function show(message, look, only = null) {
    clearTimeout(timer);
    notice = message && { ...message, look, only };
    if (!message) return;
    say(message.text);
    timer = setTimeout(() => {
      notice = null;
      redraw();
    }, NOTICE_MS);
  }

  function messageFor(state, seat) {
    const { view, finished } = state.game;
    const holding = view.turn === seat && messages.held(view);
    if (holding) return { ...holding, look: "prompt" };
    if (notice && [null, seat].includes(notice.only)) return notice;
    if (finished) return messages.ending(seat, state.game.winners);
    const own =
      view.last && view.last.seat === seat && messages.played(view.last, Boolean(state.virtual_table));
    if (!view.moves && !state.virtual_table && view.turn !== seat) return messages.deal();
    if (view.turn === seat)
      return {
        ...messages.prompt(view, Boolean(state.virtual_table)),
        draw: own && own.draw,
        look: "prompt",
      };
    if (view.choosing) return messages.robbed(view.turn);
    if (own) return own;
    if (!view.hands[seat] && !view.stolen[seat]) return messages.skipped(seat);
    return null;
  }

  function announce(move, state) {
    const { text, draw } = messages.played(move, Boolean(state.virtual_table));
    show(null);
    sound(move.points ? "right" : "card", move.seat);
    say(text);
    if (draw) say(draw, { after: true });
    if (move.skipped) say(messages.skipped(move.skipped).text, { after: true });
    callNext(state);
  }

  function callNext(state) {
    const { view, players } = state.game;
    if (players.some((player) => player.seat === view.turn && !player.computer))
      say(messages.prompt(view, Boolean(state.virtual_table)).text, { after: true });
  }

  function refuse(why) {
    sound("refused");
    show(messages.untakeable(why), "refusal", why.seat);
  }

  function turnButton() {
    return button({
      icon: "again",
      title: { en: "Turn the upper half round", de: "Die obere Hälfte umdrehen" },
      look: "quiet",
      onclick: () => keep("chordata-upright", (upright = !upright)),
    });
  }

  // The view is opened only after the game has begun, so it never hears of that.
  if (!live.state.game.finished) {
    if (!live.state.game.view.moves && !live.state.virtual_table) say(messages.deal().text);
    callNext(live.state);
  }

  return {
    ownRing: true,
    corrections: corrections(),
    undoQuestion,
    handCard,
    help: showHelp,
    turn: (state) => state.game.view.turn,
    close: () => clearTimeout(timer),

    render(state) {
      const { view, players, finished } = state.game;
      // A phone that holds the cards is handed round, and does not lie between the players.
      const handedRound = state.virtual_table && onPhone();
      const facing = players.every((player) => !player.computer) && !soleSeat() && !handedRound;
      const [near, far] = soleSeat() === "b" ? ["b", "a"] : ["a", "b"];
      const turned = facing && !upright;
      return h(
        "div.chordata",
        { class: { choosing: view.choosing, over: finished, "on-screen": state.virtual_table } },
        side(state, far, { look: { turned, far: !turned }, message: messageFor(state, far), refuse }),
        classes(state),
        side(state, near, { message: messageFor(state, near), tools: facing && turnButton(), refuse }),
        !view.moves && !state.virtual_table && !finished && h("div.over-floor", padMap(state), howTo(turned)),
        finished && h("div.card.chordata-end", finish()),
      );
    },

    happen(happening, state) {
      switch (happening.kind) {
        case "played":
          return announce(happening, state);
        case "refused":
          sound("refused");
          return show(
            messages.refusal(happening, state.game.view),
            "refusal",
            state.virtual_table && happening.seat,
          );
        case "finished":
          show(null);
          return cheer();
        case "undone":
        case "mended":
          show(messages[happening.kind](happening, Boolean(state.virtual_table)), "news");
          break;
        default:
          return null;
      }
      return callNext(state);
    },
  };
}
