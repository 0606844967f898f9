// The parent's hand in Chordata: mend the count, or end the game and score it.

import { button, h, list, pieceOf, playerAt, stepper, t } from "/static/js/kit/index.js";

const END = {
  title: {
    en: "End the game and score it as it stands?",
    de: "Das Spiel beenden und so werten, wie es steht?",
  },
  picture: "1F3C1",
  yes: { en: "End it", de: "Beenden" },
};
const NO_CARDS_LEFT = {
  ...END,
  text: {
    en: "With no card in either hand, nobody can move.",
    de: "Ohne Karten auf der Hand kann niemand mehr ziehen.",
  },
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
      return count(seat, { en: `In ${name}’s hand`, de: `Auf der Hand von ${name}` });
    };
    const ends = !finished && !draft.counts.a && !draft.counts.b && !Object.keys(view.stolen).length;
    const mend = () => done(parent, "mend-count", draft.counts, ends && NO_CARDS_LEFT);
    return h(
      "section.card.stack.tight",
      h("h3", { en: "A card lost, or a draw forgotten?", de: "Karte verloren oder das Ziehen vergessen?" }),
      ["a", "b"].map(hand),
      count("deck", { en: "In the deck", de: "Im Stapel" }),
      h(
        "div.row.centred",
        button({
          icon: "check",
          label: { en: "Use this count", de: "So weiterzählen" },
          look: "go",
          disabled: JSON.stringify(draft.counts) === basis,
          onclick: mend,
        }),
        !finished &&
          button({
            icon: "1F3C1",
            label: { en: "End and score", de: "Beenden und werten" },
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
  if (undo.action === "end-game")
    return { title: { en: "Go on with the game?", de: "Das Spiel doch fortsetzen?" } };
  if (!undo.pieces.length)
    return { title: { en: "Take back your count of the cards?", de: "Dein Nachzählen zurücknehmen?" } };
  const { name } = playerAt(undo.turn);
  const cards = list(undo.pieces.map((piece) => t(pieceOf(piece).names)));
  return {
    title: { en: `Take back ${name}’s move?`, de: `Den Zug von ${name} zurücknehmen?` },
    text: { en: `That was: ${cards}.`, de: `Das war: ${cards}.` },
    picture: pieceOf(undo.pieces[0]).picture,
  };
}
