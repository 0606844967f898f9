// The set-up: a list of steps that can be done in any order, and on any day.

import { gameOf, live } from "../kit/index.js";
import { layout } from "./layout.js";
import { overview } from "./overview.js";
import { pin } from "./pin.js";
import { replace, tagOne } from "./replace.js";
import { tablet } from "./tablet.js";
import { tagging } from "./tagging.js";
import { unknownTag } from "./unknown-tag.js";
import { walk } from "./walk.js";

export const styles = "/static/js/setup/setup.css";

/** Each is called with the rest of the address, and returns a screen. */
const STEPS = {
  pin: () => pin(false),
  walk,
  tag: (kind, first) => tagging({ kind, mats: false, topic: otherTopicOf(kind, first) }, { first }),
  cards: (kind, topic = null, from) => tagging({ kind, mats: false, topic }, { from }),
  mats: (kind, topic = null, from) => tagging({ kind, mats: true, topic }, { from }),
  replace,
  piece: tagOne,
  unknown: unknownTag,
  layout,
  tablet,
};
const FOR_ONE_GAME = ["tag", "cards", "mats", "layout"];

/** The lobby may name a card of the topic that it has chosen, which is not among the game's first pieces. */
function otherTopicOf(kind, id) {
  const { topic, topics, cards } = gameOf(kind);
  return cards[id] && topic !== topics[0].id ? topic : null;
}

export default function open() {
  let address = null;
  let step = null;
  let kind = null;

  const leave = () => step && step.close && step.close();

  const switchTo = (state, [name, ...rest]) => {
    const mustChoosePin =
      !state.pin_set && !(state.simulated && Object.values(state.playable).includes(true));
    const known = Object.keys(STEPS).includes(name) && (gameOf(rest[0]) || !FOR_ONE_GAME.includes(name));
    const wanted = mustChoosePin ? "welcome" : known ? [name, ...rest].join("/") : "";
    if (wanted === address) return;
    leave();
    if (address === "welcome") document.querySelector(".screen").scrollTop = 0;
    address = wanted;
    kind = (gameOf(rest[0]) || live.games[0]).id;
    step = mustChoosePin ? pin(true) : known ? STEPS[name](...rest) : overview();
  };

  return {
    render(state, path) {
      switchTo(state, path);
      return step.render(state);
    },
    happen: (happening, state) => step && step.happen && step.happen(happening, state),
    virtualTable: (state) =>
      step && step.usesReaders && state.simulated && !state.game
        ? {
            kind: state.setup === "tag" ? state.tagging.job.kind : kind,
            pieces: step.pieces && step.pieces(),
          }
        : null,
    close: leave,
  };
}
