// Pigs' part of the parent's hand.

import { button, face, h, notice, picture, playerAt, ring, sickReaders, t } from "/static/js/kit/index.js";
import { traitPlace } from "./board.js";
import { animal, chipPicture, colour, trait } from "./pieces.js";

/** Returns the function that draws it. */
export function corrections() {
  let chosen = null;
  return ({ game }, hand) => {
    const { view } = game;
    // A card whose reader is out is the likeliest to need a hand.
    const sick = sickReaders().find(({ position }) => position > 0);
    chosen = chosen || (sick && game.ring[sick.position]);
    const place = (position) => {
      if (!position) return { content: picture(animal(view.animal).picture) };
      const id = game.ring[position];
      const drawn = traitPlace(id, view.cards[id] || { chips: [] }, null, { chosen: id === chosen });
      return { ...drawn, onclick: () => (chosen = id) };
    };
    if (view.phase === "round")
      return h(
        "div.columns",
        h("div.pigs-mending", ring({ count: game.ring.length, place })),
        h("div.stack", mend(view, chosen, hand), players(view, hand)),
      );
    const text = {
      en: "To correct the last round, undo its scoring first.",
      de: "Um die letzte Runde zu korrigieren, nimm zuerst ihre Wertung zurück.",
    };
    return [view.last && notice({ text }), view.phase !== "finished" && players(view, hand)];
  };
}

function mend(view, id, hand) {
  if (!id)
    return notice({
      picture: "1F448",
      text: {
        en: "Tap the card that needs correcting.",
        de: "Tipp auf die Karte, die korrigiert werden soll.",
      },
    });
  const { holder } = view.cards[id] || {};
  const give = (seat) =>
    button({
      key: seat,
      icon: chipPicture(seat),
      label: { en: `Give to ${playerAt(seat).name}`, de: `An ${playerAt(seat).name}` },
      look: "small",
      disabled: seat === holder,
      onclick: () => hand.correct(holder ? "overrule" : "add-chip", { trait: id, seat }),
    });
  const remove = () =>
    sure(
      hand,
      {
        en: `Take ${t(colour(holder))}’s chip off this card?`,
        de: `Den Chip von ${t(colour(holder))} von dieser Karte nehmen?`,
      },
      "remove-chip",
      { trait: id },
    );
  return h(
    "section.card.stack.tight",
    h("h3", picture(trait(id).picture), " ", trait(id).names),
    h(
      "div.row",
      view.playing.map(give),
      button({
        icon: "close",
        label: { en: "Remove the chip", de: "Chip entfernen" },
        look: "small",
        disabled: !holder,
        onclick: remove,
      }),
    ),
  );
}

function players(view, hand) {
  const seats = Object.keys(view.pigs).filter((seat) => !view.dropped.includes(seat));
  const row = (seat) => {
    const { name } = playerAt(seat);
    const question = {
      en: `Does ${name} leave the game for good?`,
      de: `Steigt ${name} ganz aus dem Spiel aus?`,
    };
    const label = { en: "Leaves", de: "Steigt aus" };
    const title = `${name}: ${t(label)}`;
    return h(
      "div.pigs-leaver",
      { key: seat },
      face(playerAt(seat)),
      h("span.grow", name),
      button({
        icon: "1F44B",
        label,
        title,
        look: "small",
        onclick: () => sure(hand, question, "drop-player", { seat }),
      }),
    );
  };
  const end = () =>
    sure(
      hand,
      {
        en: "End the game with the pigs as they stand?",
        de: "Das Spiel mit den Schweinen beenden, die jetzt dastehen?",
      },
      "end-game",
    );
  return h(
    "section.card.stack.tight",
    seats.map(row),
    button({
      icon: "1F3C1",
      label: { en: "End the game now", de: "Spiel jetzt beenden" },
      look: "small",
      onclick: end,
    }),
  );
}

function sure(hand, title, name, args) {
  return hand.correct(name, args, { title });
}

/** What Undo would take back, as a question. */
export function undoQuestion({ game }) {
  const { undo } = game.view;
  if (!undo) return null;
  if (undo.action === "end-game")
    return { title: { en: "Go on with the game?", de: "Das Spiel doch fortsetzen?" } };
  if (undo.action === "scoring") return scoringQuestion(undo);
  const { name } = playerAt(undo.seat);
  if (!undo.trait)
    return {
      title: { en: `Bring ${name} back into the game?`, de: `${name} zurück ins Spiel holen?` },
      picture: playerAt(undo.seat).face || undefined,
    };
  const { names, picture: source } = trait(undo.trait);
  const text =
    undo.action === "remove-chip"
      ? { en: `You took “${names.en}” from ${name}.`, de: `Du hast ${name} „${names.de}“ weggenommen.` }
      : { en: `You gave “${names.en}” to ${name}.`, de: `Du hast „${names.de}“ an ${name} gegeben.` };
  return {
    title: { en: "Take back your last correction?", de: "Deine letzte Korrektur zurücknehmen?" },
    text,
    picture: source,
  };
}

function scoringQuestion(undo) {
  const { names, picture: source } = animal(undo.animal);
  const open = undo.drops && animal(undo.drops).names;
  return {
    title: {
      en: `Take back the scoring of “${names.en}”?`,
      de: `Die Wertung für „${names.de}“ zurücknehmen?`,
    },
    text: open && {
      en: `The open round with “${open.en}” is then lost, and its chips too.`,
      de: `Die laufende Runde mit „${open.de}“ geht dabei samt ihren Chips verloren.`,
    },
    picture: source,
  };
}
