// One player's secret cards: face up, face down, or on another tablet.

import { button, confirm, face, h, list, live, playerAt, seatColours, tr } from "../kit/index.js";
import { people, soleSeat } from "../kit/own-seat.js";
import { input } from "./moves.js";
import { token } from "./token.js";

/** Whose cards are face up on a shared tablet, and until when: they turn over when the turn passes. */
let shown = null;
/** More cards than these are drawn smaller. */
const USUAL_HAND = 6;

export function secretTray(trays, player, turn, lookOf = () => ({})) {
  const { seat, name } = player;
  const { game, virtual_table: table } = live.state;
  if (shown && (shown.game !== game.id || (shown.turn !== turn && turn !== shown.seat))) shown = null;
  if (shown) shown.turn = turn;
  const cards = trays.pieces[seat];
  const alone = soleSeat() === seat;
  const faceUp = cards && (alone || (shown && shown.seat === seat));
  const elsewhere = !cards && table.taken.includes(seat);
  if (faceUp) input.faceUp[seat] = cards;
  const look = async () => {
    if (!cards && !(await take(trays, player))) return;
    turnUp({ seat, turn, game: game.id });
  };
  const small = (icon, title, onclick) => button({ icon, title, look: "small", onclick });
  const beside = faceUp
    ? [
        !alone && small("1F648", tr("Hide my cards"), () => turnUp(null)),
        people().length > 1 && small("1F4F2", notMine(name), () => giveUp(trays, player)),
      ]
    : h("strong.grow", name);
  return h(
    "div.tray.secret",
    {
      key: seat,
      style: seatColours(seat),
      "data-owner": seat,
      class: { elsewhere, "face-up": faceUp, due: !faceUp && !elsewhere && seat === turn },
    },
    h("div.tray-owner", face(player), beside),
    faceUp &&
      h(
        "div.shelf.wraps",
        { class: { many: cards.length > USUAL_HAND, scrolls: cards.length > USUAL_HAND } },
        cards.map((id) => token(id, null, lookOf(id))),
      ),
    elsewhere &&
      button({
        icon: "1F4F1",
        label: tr("On another tablet"),
        look: "quiet small",
        onclick: () => fetchHere(trays, player),
      }),
    !faceUp &&
      !elsewhere &&
      button({
        icon: "1F440",
        label: tr("Show my cards"),
        look: seat === turn ? "primary" : "",
        onclick: look,
      }),
  );
}

/** A card that is held goes back into its hand, since the marks on its places would give it away. */
function turnUp(hand) {
  shown = hand;
  input.holding = null;
}

function notMine(name) {
  return tr("Put {name}’s cards on another tablet", { name });
}

/** Whether the seat is now this tablet's. Where it could be another person's, it asks first. */
async function take(trays, player) {
  const names = list([...Object.keys(trays.pieces).map((seat) => playerAt(seat).name), player.name]);
  const question = Object.keys(trays.pieces).length
    ? tr("Do {names} share this tablet?", { names })
    : tr("Are you {name}?", { name: player.name });
  if (people().length > 1 && !(await ask(question, player))) return false;
  await trays.take(player.seat);
  return true;
}

async function giveUp(trays, player) {
  const question = tr("Put {name}’s cards on another tablet?", { name: player.name });
  if (await ask(question, player)) await trays.free(player.seat);
}

async function fetchHere(trays, player) {
  const question = tr("Shall a parent bring {name}’s cards to this tablet?", { name: player.name });
  if (!(await ask(question, player))) return;
  await trays.free(player.seat);
  await trays.take(player.seat);
}

function ask(title, player) {
  return confirm({ title, picture: player.face || "1F914", danger: false });
}
