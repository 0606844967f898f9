// The parent's hand in Chordata: mend the count, or end the game and score it.

import { button, h, list, pieceOf, playerAt, stepper, t, tr } from "/static/js/kit/index.js";

const END = {
  title: tr("End the game and score it as it stands?"),
  picture: "1F3C1",
  yes: tr("End it"),
};
const NO_CARDS_LEFT = {
  ...END,
  text: tr("With no card in either hand, nobody can move."),
};

export function corrections() {
  let draft = null;

  return (state, parent) => {
    const { view, finished } = state.game;
    const counted = { ...view.hands, deck: view.deck };
    const basis = JSON.stringify(counted);
    // A dialog that is opened anew, or a move made meanwhile, starts from the table's own count.
    if (!draft || draft.basis !== basis || draft.parent !== parent)
      draft = { basis, parent, counts: counted };
    const count = (id, label) =>
      stepper({
        label,
        value: draft.counts[id],
        least: 0,
        most: view.unplayed,
        onchange: (value) => (draft.counts[id] = value),
      });
    const hand = (seat) => {
      const { name } = playerAt(seat);
      return count(seat, tr("In {name}’s hand", { name }));
    };
    const ends = !finished && !draft.counts.a && !draft.counts.b && !Object.keys(view.stolen).length;
    const mend = () => done(parent, "mend-count", draft.counts, ends && NO_CARDS_LEFT);
    return h(
      "section.card.stack.tight",
      h("h3", tr("A card lost, or a draw forgotten?")),
      ["a", "b"].map(hand),
      count("deck", tr("In the deck")),
      h(
        "div.row.centred",
        button({
          icon: "check",
          label: tr("Use this count"),
          look: "go",
          disabled: JSON.stringify(draft.counts) === basis,
          onclick: mend,
        }),
        !finished &&
          button({
            icon: "1F3C1",
            label: tr("End and score"),
            onclick: () => done(parent, "end-game", {}, END),
          }),
      ),
    );
  };
}

async function done(parent, name, args, question) {
  if (await parent.correct(name, args, question)) parent.close();
}

/** What Undo would take back, as a question. */
export function undoQuestion({ game }) {
  const { undo } = game.view;
  if (!undo) return null;
  if (undo.action === "end-game") return { title: tr("Go on with the game?") };
  if (!undo.pieces.length) return { title: tr("Take back your count of the cards?") };
  const { name } = playerAt(undo.turn);
  const cards = list(undo.pieces.map((piece) => t(pieceOf(piece).names)));
  return {
    title: tr("Take back {name}’s move?", { name }),
    text: tr("That was: {cards}.", { cards }),
    picture: pieceOf(undo.pieces[0]).picture,
  };
}
