// What tagging and replacing share: "touch this piece to the centre", and what can go wrong with that.

import { onBench } from "../kit/bench.js";
import { api, button, h, notice, picture, say, sound, tr } from "../kit/index.js";
import { anyPiece, findPiece } from "./pieces.js";

const REFUSALS = {
  "two-tags": tr("One at a time, please. Take the others away, then put this one down again."),
  phone: tr("That is a phone or a bank card, not a sticker."),
};

const whereToTouch = () =>
  onBench() ? tr("Touch it to one of the two readers.") : tr("Touch it to the centre.");
const question = ({ names }) => tr("That is already: {name}. Change it?", { name: names });
const tagless = ({ names }) => tr("{name} has no sticker now.", { name: names });

export const tagAction = (action) => () => api("POST", `/api/setup/tag/${action}`);

/** Keep the result: it remembers which piece it has named aloud, and the last refusal. */
export function tagPrompt() {
  let refusal = null;
  let named = null;
  return {
    /** `now` is the state's `tagging`, with a piece to ask for. */
    render(state, now) {
      const piece = anyPiece(now.piece);
      if (named !== piece.id) say(piece.names, { after: Boolean(now.taken_from) });
      if (named !== piece.id) [named, refusal] = [piece.id, null];
      return [
        picture(piece.picture, "", {
          key: piece.id,
          ondraw: bringIntoView,
          class: { hero: true, pop: true, "in-question": now.known_as },
        }),
        h("h2.centred.asked", { role: "status" }, piece.names),
        now.known_as ? alreadyTagged(now.known_as) : h("p.centred", whereToTouch()),
        refusal && notice({ picture: "270B", text: refusal, look: "warning" }),
        state.simulated && !now.known_as && h("div.row.centred", placeButton(state, piece)),
      ];
    },
    happen({ kind, reason }, { tagging: now }) {
      if (kind === "tagged") sound("right");
      if (kind === "tagged" && now && now.taken_from) say(tagless(now.taken_from));
      if (kind !== "tag-refused" && kind !== "tag-known") return;
      refusal = REFUSALS[reason];
      sound("refused");
      if (refusal || now.known_as) say(refusal || question(now.known_as));
    },
  };
}

/** On a phone, a piece is picked far below the prompt. Each piece has a picture element of its own. */
function bringIntoView(element) {
  if (!element.wasShown && element.getBoundingClientRect().top < 0) {
    element.closest(".screen").scrollTop = 0;
    element.closest(".stage").scrollTop = 0;
  }
  element.wasShown = true;
}

/** Tells of a piece whose tag has just been given to another. `tag(id)` gives it a new one. */
export function tagTaken({ taken_from: loser, piece: asked }, tag, more) {
  if (!loser) return null;
  const label = tr("Tag it now");
  const offer =
    findPiece(loser.id) &&
    asked !== loser.id &&
    button({ icon: "1F3F7", label, look: "small", onclick: () => tag(loser.id) });
  return notice(
    { picture: anyPiece(loser.id).picture, text: tagless(loser), look: "warning" },
    (offer || more) && h("div.row", offer, more),
  );
}

export function undoButton(now, onclick) {
  return button({
    icon: "undo",
    label: tr("Undo"),
    look: "small",
    disabled: !now.can_undo,
    onclick,
  });
}

function alreadyTagged(owner) {
  return notice(
    { picture: anyPiece(owner.id).picture, text: question(owner), look: "warning" },
    h(
      "div.row",
      button({
        icon: "close",
        label: tr("No, keep it"),
        look: "small",
        onclick: tagAction("keep"),
      }),
      button({
        icon: "check",
        label: tr("Yes, change it"),
        look: "small",
        onclick: tagAction("change"),
      }),
    ),
  );
}

/** In the demo, a button that swaps what lies on the centre for the piece. */
function placeButton(state, piece) {
  const move = (id, position) => api("POST", "/api/sim/move", { piece: id, position });
  const onclick = async () => {
    const { positions } = state.virtual_table;
    for (const id of Object.keys(positions)) if (positions[id] === 0) await move(id, null);
    await move(piece.id, 0);
  };
  const label = tr("Put it there for me");
  return button({ key: piece.id, icon: "1F449", label, look: "primary", onclick });
}
