// Pigs' part of the parent's hand.

import {
  button,
  face,
  gameRing,
  h,
  labelled,
  notice,
  picture,
  playerAt,
  sickReaders,
  tr,
} from "/static/js/kit/index.js";
import { traitPlace } from "./board.js";
import { animal, chipPicture, colour, lyingOn, trait } from "./pieces.js";
import { topicWords } from "./topic-words.js";

/** Returns the function that draws it. */
export function corrections() {
  let chosen = null;
  return ({ game }, hand) => {
    const { view } = game;
    // A card whose reader is out is the likeliest to need a hand.
    const sick = sickReaders().find(({ position }) => position > 0 && game.ring[position]);
    chosen = chosen || (sick && game.ring[sick.position]);
    const place = (id, scale) => {
      if (id === game.ring[0]) return { content: picture(animal(view.animal).picture) };
      const drawn = traitPlace(id, scale, lyingOn(view, id), null, { chosen: id === chosen });
      return { ...drawn, onclick: () => (chosen = id) };
    };
    if (view.phase === "round")
      return h(
        "div.columns",
        h("div.pigs-mending", gameRing({ place })),
        h("div.stack", mend(view, chosen, hand), players(view, hand)),
      );
    const text = tr("To correct the last round, undo its scoring first.");
    return [view.last && notice({ text }), view.phase !== "finished" && players(view, hand)];
  };
}

function mend(view, id, hand) {
  if (!id)
    return notice({
      picture: "1F448",
      text: topicWords().tapToCorrect,
    });
  const { holder } = lyingOn(view, id);
  const give = (seat) =>
    button({
      key: seat,
      icon: chipPicture(seat),
      label: tr("Give to {name}", { name: playerAt(seat).name }),
      look: "small",
      disabled: seat === holder,
      onclick: () => hand.correct(holder ? "overrule" : "add-chip", { trait: id, seat }),
    });
  const remove = () => sure(hand, topicWords().takeChipOff(colour(holder)), "remove-chip", { trait: id });
  return h(
    "section.card.stack.tight",
    h("h3", picture(trait(id).picture), " ", trait(id).names),
    h(
      "div.row",
      view.playing.map(give),
      button({
        icon: "close",
        label: tr("Remove the chip"),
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
    const question = tr("Does {name} leave the game for good?", { name });
    const label = tr("Leaves");
    const title = labelled(name, label);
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
  const end = () => sure(hand, tr("End the game with the pigs as they stand?"), "end-game");
  return h(
    "section.card.stack.tight",
    seats.length > 1 && seats.map(row),
    button({
      icon: "1F3C1",
      label: tr("End the game now"),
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
  if (undo.action === "end-game") return { title: tr("Go on with the game?") };
  if (undo.action === "scoring") return scoringQuestion(undo);
  const { name } = playerAt(undo.seat);
  if (!undo.trait)
    return {
      title: tr("Bring {name} back into the game?", { name }),
      picture: playerAt(undo.seat).face || undefined,
    };
  const { names, picture: source } = trait(undo.trait);
  const text =
    undo.action === "remove-chip"
      ? tr("You took “{trait}” from {name}.", { trait: names, name })
      : tr("You gave “{trait}” to {name}.", { trait: names, name });
  return {
    title: tr("Take back your last correction?"),
    text,
    picture: source,
  };
}

function scoringQuestion(undo) {
  const { names, picture: source } = animal(undo.animal);
  const open = undo.drops && animal(undo.drops).names;
  return {
    title: tr("Take back the scoring of “{name}”?", { name: names }),
    text: open && tr("The open round with “{name}” is then lost, and its chips too.", { name: open }),
    picture: source,
  };
}
