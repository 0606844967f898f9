// How a seat is marked. Each game gives its seats their colours and shapes.

import { gameOf, live } from "./live.js";

/** The game whose seat this is: the one named, or the one on the table, or else any that has such a seat. */
function gameWith(seat, kind) {
  const game = live.state && live.state.game;
  const candidates = [gameOf(kind), game && gameOf(game.kind), ...live.games];
  return candidates.find((each) => each && each.seats.includes(seat));
}

/** {colour, pale, dark, picture}, or null for no seat. */
export function seatStyle(seat, kind) {
  const game = gameWith(seat, kind);
  return game ? game.seat_styles[seat] : null;
}

/** For an element's `style`. It sets --seat, --seat-pale and --seat-dark, unless there is no such seat. */
export function seatColours(seat, kind) {
  const style = seatStyle(seat, kind);
  return style ? { "--seat": style.colour, "--seat-pale": style.pale, "--seat-dark": style.dark } : {};
}

/** A seat's place among its game's seats, from 0. It is 0 for no seat. */
export function seatNumber(seat) {
  const game = gameWith(seat);
  return game ? game.seats.indexOf(seat) : 0;
}
