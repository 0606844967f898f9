// The screen of the game on the virtualTable: the game's own view, and the buttons that every game has.

import { api, button, complain, gameOf, h, tr } from "../kit/index.js";
import { respondToPiece } from "../lobby/index.js";
import { openCorrections } from "./corrections.js";

/** Resolves to a screen's module. */
export async function loadGame(kind) {
  const own = gameOf(kind).has_view;
  const module = await (own ? import(`/games/${kind}/view.js`) : import("../kit/simple-view.js"));
  const styles = own ? `/games/${kind}/view.css` : module.styles;
  return { styles, default: () => withGameButtons(module.default(), kind) };
}

function putAway() {
  return api("DELETE", "/api/game");
}

function withGameButtons(view, kind) {
  const over = (state) => state.game.finished && !state.show.step;
  return {
    render: (state) => h("div.game", view.render(state)),
    happen(happening, state) {
      if (happening.kind !== "explore") return view.happen && view.happen(happening, state);
      // A chip that is only dropped there while clearing up must not take the winner off the screen.
      return over(state) && respondToPiece(happening).then((joined) => joined && putAway().catch(complain));
    },
    cue: (cue, state) => view.cue && view.cue(cue, state),
    close: () => view.close && view.close(),
    virtualTable: (state) =>
      over(state)
        ? null
        : {
            kind,
            ownRing: view.ownRing,
            deck: view.deck,
            turn: view.turn && view.turn(state),
            handCard: view.handCard,
          },
    bar: (state) => [
      over(state) &&
        button({
          icon: "1F3E0",
          label: tr("New game"),
          look: "small",
          key: "home",
          onclick: putAway,
        }),
      !over(state) &&
        view.help &&
        button({
          icon: "2753",
          title: tr("How to play"),
          look: "quiet",
          key: "help",
          onclick: view.help,
        }),
      button({
        icon: "270B",
        title: tr("The parent’s hand"),
        look: "quiet",
        key: "hand",
        onclick: () => openCorrections(view),
      }),
    ],
  };
}
