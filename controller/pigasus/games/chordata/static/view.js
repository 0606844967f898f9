// Chordata's scoreboard. The tablet lies between the players, and each half faces its own.

import { button, finish, h, onPhone, redraw, say, soleSeat, sound, tr } from "/static/js/kit/index.js";
import { keep, recall } from "/static/js/kit/storage.js";
import { classes, side } from "./board.js";
import { bubbleFor, drawn, nextTap, untakeable } from "./bubbles.js";
import { corrections, undoQuestion } from "./corrections.js";
import { handCard } from "./hand.js";
import { showHelp } from "./help.js";
import { howTo, padMap } from "./pads.js";

const REFUSAL_MS = 8000;

export default function open() {
  /** The answer to a wrong tap on this tablet, which is shown for a while. */
  let refusal = null;
  let timer = null;
  let upright = recall("chordata-upright", false);

  function answer(message) {
    clearTimeout(timer);
    refusal = message;
    sound("refused");
    say(message.text);
    timer = setTimeout(() => {
      refusal = null;
      redraw();
    }, REFUSAL_MS);
  }

  function turnButton() {
    return button({
      icon: "again",
      title: tr("Turn the upper half round"),
      look: "quiet",
      onclick: () => keep("chordata-upright", (upright = !upright)),
    });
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
      const refuse = (why) => answer(untakeable(why));
      return h(
        "div.chordata",
        { class: { choosing: view.choosing, over: finished, "on-screen": state.virtual_table } },
        side(state, far, { look: { turned, far: !turned }, message: bubbleFor(far, refusal), refuse }),
        classes(state),
        side(state, near, { message: bubbleFor(near, refusal), tools: facing && turnButton(), refuse }),
        !view.moves && !state.virtual_table && !finished && h("div.over-floor", padMap(state), howTo(turned)),
        finished && h("div.card.chordata-end", finish()),
      );
    },

    happen(happening, state) {
      if (happening.explanation) answer(drawn(happening.explanation));
      else if (happening.game === state.game.kind) refusal = null;
    },

    cue({ kind }, state) {
      const hint = kind === "turn" && nextTap(state.game.view);
      if (hint) say(hint.text, { after: true });
    },
  };
}
