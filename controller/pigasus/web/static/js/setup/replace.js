// One piece gets a new tag, in the middle of a game too: a spare for a lost piece, or a card that is new.

import { button, complain, gameOf, h, live, page, toast, tr } from "../kit/index.js";
import { lease } from "./lease.js";
import { piecePicker } from "./piece-picker.js";
import { findPiece, taggable, trouble } from "./pieces.js";
import { tagAction, tagPrompt, tagTaken, undoButton } from "./tag-prompt.js";

const WHICH = tr("Which piece is lost?");

/** The old tag is retired. */
export function replace() {
  const picker = piecePicker();
  const back = () => (live.state.game ? "#/" : "#/setup");
  return onePiece({
    title: tr("Replace a lost piece"),
    back,
    whenTagged() {
      toast(tr("The spare has taken its place."));
      if (live.state.game) location.hash = back();
    },
    atRest: (state, start) => [
      h("h2", WHICH),
      picker({
        sets: setsInUse(state),
        onpick: (piece) => start(piece.id),
      }),
    ],
  });
}

/** For a card's page. It goes back to the topic's. It begins at once. */
export function tagOne(id, topic = "") {
  const cards = `#/cards/${topic}`;
  let begun = false;
  return onePiece({
    title: tr("Tag this card"),
    back: () => cards,
    whenTagged() {
      toast(tr("The card is ready to play."));
      location.hash = cards;
    },
    atRest(_state, start) {
      // A card that has just been saved may not have reached this page yet.
      if (!findPiece(id)) return null;
      if (!begun) start(id).catch(complain);
      begun = true;
      return h(
        "div.row.centred",
        button({ icon: "1F3F7", label: findPiece(id).names, look: "primary", onclick: () => start(id) }),
      );
    },
  });
}

/** Those of the game that is on, or else all of which anything is tagged. */
function setsInUse({ game }) {
  const { sets } = taggable();
  if (game && !game.finished)
    return sets.filter((set) => gameOf(game.kind).piece_sets.some(({ id }) => id === set.id));
  const tagged = sets.filter((set) => set.pieces.some((piece) => piece.tagged));
  return tagged.length ? tagged : sets.slice(0, 1);
}

/** `atRest(state, start)` draws the page while no piece is asked for. */
function onePiece({ title, back, whenTagged, atRest }) {
  const [loan, prompt] = [lease(), tagPrompt()];
  let started = false;
  const start = async (piece) => {
    await loan.begin("tag", { kind: live.games[0].id, piece });
    started = true;
  };
  const undo = () => loan.giveBack().then(tagAction("undo"));
  const cancel = () => button({ icon: "close", label: tr("Cancel"), onclick: loan.giveBack });
  return {
    usesReaders: true,
    render(state) {
      if (!taggable()) return page({ title, picture: "1F3F7", back: back() }, trouble());
      const now = started && state.tagging && state.tagging.job.piece ? state.tagging : null;
      return page(
        { title, picture: "1F3F7", back: back() },
        now && state.setup === "tag"
          ? h("div.card.stack.setup-single", prompt.render(state, now), h("div.row.centred", cancel()))
          : [now && tagTaken(now, start, undoButton(now, undo)), atRest(state, start)],
      );
    },
    happen(happening, state) {
      prompt.happen(happening, state);
      if (started && happening.kind === "tagged" && !state.tagging.taken_from) whenTagged();
    },
    close: loan.end,
  };
}
