// Who plays on this tablet, in a game on screen. It is remembered through reloads, restarts and Again.

import { dialog } from "./dialogs.js";
import { h } from "./dom.js";
import { Refusal } from "./handlers.js";
import { live } from "./live.js";
import { face } from "./pictures.js";
import { seatColours } from "./seats.js";
import { keep, recall } from "./storage.js";
import { say } from "./voice.js";
import { tr } from "./words.js";

/** The secret by which the table knows this tablet, and shows it its seats' cards. */
export const TABLET_KEY = recall("key", null) || crypto.getRandomValues(new Uint32Array(4)).join("-");
keep("key", TABLET_KEY);

let chosen = recall("seat", null);
let secretSeats = [];
let asking = null;

export function people() {
  return live.state.game.players.filter((player) => !player.computer);
}

/** The seat whose chips a tap plays, or null while nobody has said. */
export function chosenSeat() {
  const same = ({ seat, player_id: id }) => chosen && chosen.seat === seat && chosen.id === id;
  const player = people().length === 1 ? people()[0] : people().find(same);
  return player ? player.seat : null;
}

export function chooseSeat(seat) {
  chosen = { seat, id: people().find((player) => player.seat === seat).player_id };
  keep("seat", chosen);
}

/** Asks who is playing here. Rejects quietly where nobody answers. */
export async function askForSeat() {
  const title = tr("Who is playing here?");
  const option = (player, close) =>
    h(
      "button.tile.own-seat",
      {
        key: player.seat,
        type: "button",
        style: seatColours(player.seat),
        onclick: () => close(player.seat),
      },
      face(player),
      h("span.tile-label", player.name),
    );
  const body = (close) =>
    h(
      "div.tiles",
      people().map((player) => option(player, close)),
    );
  if (!asking) say(title);
  asking = asking || dialog({ title, picture: "1F44B", body }).finally(() => (asking = null));
  const seat = await asking;
  if (!seat) throw new Refusal("cancelled", null);
  chooseSeat(seat);
  return seat;
}

/** The seats whose secret cards the table has given to this tablet. */
export function holdSecretSeats(seats) {
  secretSeats = seats;
}

/** In a game of secret cards, the seat of the one person who has this tablet to themselves. Else null. */
export function soleSeat() {
  const { virtual_table: table } = live.state;
  const elsewhere = (seat) => table && table.taken.includes(seat) && !secretSeats.includes(seat);
  const here = people().filter((player) => !elsewhere(player.seat));
  return here.length === 1 ? here[0].seat : null;
}
