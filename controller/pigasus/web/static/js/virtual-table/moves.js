// What a tap or a drop does on the virtual table. It knows no game.

import { Refusal, api, complain, live, nowUs, pieceOf, redraw, say } from "../kit/index.js";
import { hearPrivately } from "../kit/live.js";
import { TABLET_KEY, askForSeat, chooseSeat, chosenSeat } from "../kit/own-seat.js";

// The table confirms a move a moment later. Until then, a quick second tap must not take the same chip.
const UNCONFIRMED_MS = 1500;
const DOUBLE_TAP_MS = 400;

/** What this tablet can move at the moment. */
export const input = {
  /** The piece that was tapped and waits for a place. */
  holding: null,
  /** The piece that is being dragged. */
  dragging: null,
  /** The pieces that may be moved. This and what follows are set at every drawing. */
  movable: new Set(),
  /** By seat, the chips that a tap on a place takes from. Null where a piece must be picked first. */
  chips: null,
  /** The top card of a face-down deck, which a tap on the empty centre turns. */
  top: null,
  /** The seat in whose tray a piece belongs. */
  seatOf: () => null,
  /** The pads that would accept a secret card now, or null where that is not known. */
  padsFor: () => null,
  /** By seat, the secret cards that lie face up. */
  faceUp: {},
};

const unconfirmed = new Map();
let lastTap = null;

/** Each piece's place. A place is a pad's id during a game, and otherwise a position in the ring. */
export function lying() {
  const { game, virtual_table: table } = live.state;
  const places = { ...(game ? table.lying : table.positions) };
  unconfirmed.forEach((sent, piece) => {
    const there = piece in places ? places[piece] : null;
    if (there === sent.place) unconfirmed.delete(piece);
    else if (sent.place === null) delete places[piece];
    else places[piece] = sent.place;
  });
  return places;
}

export function piecesOn(place) {
  const places = lying();
  return Object.keys(places).filter((piece) => places[piece] === place);
}

export function centre() {
  return live.state.game ? live.state.game.ring[0] : 0;
}

/** With no place, the piece is lifted. A card takes the place of one that lies there. */
export async function move(piece, place) {
  const { game, virtual_table: table } = live.state;
  const where = typeof place === "number" ? { position: place } : { pad: place };
  const when = game && { seat: input.seatOf(piece), moment: game.moment, made_us: Math.floor(nowUs()) };
  const forget = showAtOnce(piece, place);
  input.holding = null;
  try {
    await api(
      "POST",
      `${table.url}/move`,
      { piece, ...where, ...when, key: TABLET_KEY },
      { repeatable: true },
    );
  } catch (error) {
    forget();
    if (error instanceof Refusal && error.outcome) hearPrivately(error.outcome);
    else complain(error);
  }
}

/** Draws the piece there until the table confirms it. Returns the function that gives that up. */
function showAtOnce(piece, place) {
  const sent = { place };
  const forget = () => {
    if (unconfirmed.get(piece) === sent) unconfirmed.delete(piece);
    redraw();
  };
  unconfirmed.set(piece, sent);
  setTimeout(forget, UNCONFIRMED_MS);
  redraw();
  return forget;
}

/** A piece in a tray is picked up, or put back. One that lies on the table is taken back. */
export function tapPiece(piece) {
  const { seat } = pieceOf(piece);
  if (seat && live.state.game && input.seatOf(piece)) chooseSeat(seat);
  if (piece in lying()) return move(piece, null);
  input.holding = input.holding === piece ? null : piece;
  if (input.holding && pieceOf(piece).kind === "card") say(pieceOf(piece).names, { after: true });
  return redraw();
}

/** `piece` is the one under the finger, if there is one. Another player's chip is not lifted, but raced. */
export function tapPlace(place, piece) {
  const twice = lastTap && lastTap.place === place && Date.now() - lastTap.atMs < DOUBLE_TAP_MS;
  if (twice && !input.holding) return null;
  lastTap = { place, atMs: Date.now() };
  if (input.holding) return move(input.holding, place);
  if (piece && !(input.chips && pieceOf(piece).seat)) return move(piece, null);
  // In a game with no centre, the first place takes chips like any other.
  if (place === "centre") return input.top && !piecesOn(place).length ? move(input.top, place) : null;
  if (!input.chips) return null;
  if (!chosenSeat()) return askWhoseTaps();
  const own = input.chips[chosenSeat()] || [];
  const there = [piece, ...piecesOn(place)].find((id) => own.includes(id));
  if (there) return move(there, null);
  const free = own.find((id) => !(id in lying()));
  return free ? move(free, place) : null;
}

/**
 * The answer only says whose the next taps are: a move that waited for it would be timed wrongly.
 * The tap that asked has moved nothing, so the next one counts, however soon it comes.
 */
function askWhoseTaps() {
  lastTap = null;
  return askForSeat().catch(complain);
}
