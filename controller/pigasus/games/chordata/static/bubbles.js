// What each side's bubble shows: the table's message, or a hint about the cards that only this tablet knows.

import { live, picture, pictureOf, pieceOf, playerAt, t, tr } from "/static/js/kit/index.js";
import { CENTRE, DISCARD, art, card, classOf, towards } from "./cards.js";
import { fits, heldCard, nothingFits, openHand } from "./hand.js";
import { aboutSpecial } from "./help.js";

/** So many moves come with a word on how to make one. */
const FIRST_MOVES = 6;
const ARROW = "27A1";

const sign = (name) => picture(art(name));

/** {pictures, text, draw, look}, or null. `own` is a refusal that only this tablet knows of. */
export function bubbleFor(seat, own) {
  const { game, show } = live.state;
  const holding = game.view.turn === seat && held(game.view);
  if (holding) return { ...holding, look: "prompt" };
  if (own && own.seat === seat) return own;
  const message = show.notice || show.for_seats[seat];
  if (!message) return null;
  if (message.look !== "turn") return drawn(message);
  const hint = nextTap(game.view);
  const told = hint && { pictures: hint.pictures, text: `${t(message.text)} ${t(hint.text)}` };
  return { ...drawn(message), ...told, look: "prompt" };
}

/** A message of the table's, with its pictures as Chordata draws them. */
export function drawn({ pictures, text, note, seat, look }) {
  const draw = (each) =>
    each.of === "piece" ? card(each.name) : each.name === ARROW ? towards() : pictureOf(each);
  return { pictures: pictures.map(draw), text, draw: note, seat, look };
}

/** How to make a move on screen, where that needs saying. */
export function nextTap({ turn, moves }) {
  if (!live.state.virtual_table || !turn || playerAt(turn).computer) return null;
  if (nothingFits(turn))
    return {
      pictures: [sign(DISCARD)],
      text: tr("No card fits yet. Tap one and then the bin, and you get a new one."),
    };
  if (moves >= FIRST_MOVES || !openHand(turn)) return null;
  return { pictures: [picture("1F446")], text: tr("Tap a card with a tick, and then its place.") };
}

/** Why an animal without a star cannot be chosen in a transfer. */
export function untakeable({ piece, reason, behind, seat }) {
  const no = picture("274C");
  if (reason === "line-locked")
    return {
      pictures: [card(piece), no, sign("lock")],
      text: tr("Your line is locked. Only a key opens it."),
      seat,
      look: "refusal",
    };
  const last = pieceOf(behind).facts.number;
  const text = tr("Too small: it could not follow number {last}. Choose one with a star.", { last });
  return { pictures: [card(behind), no, card(piece)], text, seat, look: "refusal" };
}

/** What the card in the player's fingers does, or null where nothing needs saying. */
function held(view) {
  const id = heldCard();
  if (!id || view.choosing || view.stolen[view.turn] || fits(id) === null) return null;
  const named = { card: pieceOf(id).names };
  if (classOf(id) === "special") return { pictures: [card(id)], text: aboutSpecial(id) };
  if (id.startsWith("class-"))
    return {
      pictures: [card(id), towards(), sign(CENTRE)],
      text: tr("{card}: put it in the middle, and they may dance.", named),
    };
  if (fits(id))
    return { pictures: [card(id)], text: tr("{card}: put it in the line that lights up.", named) };
  return {
    pictures: [card(id), towards(), sign(DISCARD)],
    text: tr("{card} does not fit now. Keep it, or tap the bin.", named),
  };
}
