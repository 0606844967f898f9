// The virtual table: the ring, the trays and the supply, for the demo and for play on screen.

import { face, gameOf, h, picture, pieceOf, ring, seatColours, tr } from "../kit/index.js";
import { chooseSeat, chosenSeat, people } from "../kit/own-seat.js";
import { centre, input, lying, move, piecesOn } from "./moves.js";
import { secretTray } from "./secret-tray.js";
import { token } from "./token.js";
import { Trays } from "./trays.js";

let trays = null;
let traysOf = null;

/** `wanted` is what the screen's virtualTable(state) returned. Its `pieces` lie by a bare ring, in place of the game's. */
export function virtualTable(state, { kind, ownRing, deck, few, pieces, turn, handCard }) {
  const game = gameOf(state.game ? state.game.kind : kind);
  const content = state.game
    ? duringGame(state, game, { deck, turn, handCard })
    : betweenGames(state, pieces || game.pieces, few);
  if (!input.movable.has(input.holding)) input.holding = null;
  const count = state.game ? state.game.ring.length : state.readers;
  const pads = pieces ? [] : (state.game || game).ring;
  return h(
    "section.virtual",
    {
      "aria-label": tr("The table on screen"),
      class: { holding: input.holding },
    },
    !ownRing && h("div.virtual-ring", ring({ count, place: (at) => place(state, game, at, pads[at]) })),
    h(
      "div.trays",
      { class: state.game && { [`for-${people().length}`]: true, secrets: game.has_secret_hands } },
      content,
    ),
  );
}

function place(state, game, position, id) {
  const pad = id && game.pads[id];
  // A trait such as "is-red" is nobody's own pad.
  const owned = id && !game.traits.includes(id);
  const seat = owned ? game.seats.find((other) => id.split(/[-:.]/).includes(other)) : null;
  return {
    pad: state.game ? id : id || `position-${position}`,
    label: pad ? pad.names : tr("Place {position}", { position }),
    seat,
    class: { owned: seat, unused: !pad },
    content: [pad && picture(pad.picture), piecesLyingOn(state.game ? id : position)],
  };
}

/** The pictures of the pieces on one place of a ring. */
export function piecesLyingOn(place) {
  return piecesOn(place)
    .map(pieceOf)
    .map((piece, index) =>
      picture(piece.picture, "", {
        key: piece.id,
        class: `lies lies-${piece.kind}`,
        "data-piece": piece.id,
        style: { "--nth": index },
      }),
    );
}

/** With `few`, there is one chip of each colour and there are no mats. */
function betweenGames(state, offered, few) {
  Object.assign(input, { chips: null, top: null, seatOf: () => null, padsFor: () => null });
  input.movable = new Set(state.virtual_table.supply.concat(Object.keys(lying())));
  const pieces = offered.filter((piece) => input.movable.has(piece.id));
  const shelf = (kind, props) => {
    const first = (piece) => !piece.seat || piece === pieces.find((other) => other.seat === piece.seat);
    const some = pieces.filter((piece) => piece.kind === kind && (!few || first(piece)));
    return (
      some.length > 0 &&
      h(
        "div.shelf.scrolls",
        { key: kind },
        some.map((piece) => token(piece.id, props && props(piece))),
      )
    );
  };
  const toCentre = (piece) => ({
    "data-own-tap": true,
    onclick: () => move(piece.id, lying()[piece.id] === 0 ? null : 0),
  });
  return [
    h("p.virtual-hint", tr("Drag a piece onto the table, or tap it.")),
    shelf("card", toCentre),
    shelf("chip"),
    !few && shelf("mat"),
  ];
}

function duringGame(state, game, { deck, turn, handCard }) {
  const key = `${state.run} ${state.game.id}`;
  if (traysOf !== key) [trays, traysOf] = [new Trays(game.has_secret_hands), key];
  trays.refresh();
  const { supply } = state.virtual_table;
  const anybodys = trays.secret ? [] : Object.keys(lying()).filter((id) => !pieceOf(id).seat);
  input.top = deck ? supply.find((id) => !(id in lying())) : null;
  input.seatOf = (piece) => trays.seatOf(piece);
  input.padsFor = (piece) => trays.padsFor(piece);
  input.faceUp = {};
  input.chips = trays.secret ? null : trays.pieces;
  input.movable = new Set([...Object.values(trays.pieces).flat(), ...supply, ...anybodys]);
  return [
    deck
      ? faceDown(game, input.top)
      : supply.length > 0 &&
        h(
          "div.shelf.wraps",
          { key: "supply" },
          supply.map((id) => token(id)),
        ),
    people().map((player) =>
      trays.secret ? secretTray(trays, player, turn, handCard) : openTray(player, turn),
    ),
  ];
}

function faceDown(game, top) {
  const label = tr("Turn a card");
  return h(
    "button.deck",
    {
      type: "button",
      class: { due: !piecesOn(centre()).length },
      disabled: !top,
      "data-piece": top,
      "data-own-tap": true,
      onclick: () => move(top, centre()),
    },
    h("span.deck-cards", picture(`/pictures/${game.id}/cover.svg`)),
    h("span.deck-label", label),
  );
}

function openTray(player, turn) {
  const shared = people().length > 1;
  const label = tr("Play for {name}", { name: player.name });
  const active = player.seat === chosenSeat();
  const due = shared && !active && player.seat === turn;
  const choose = () => {
    chooseSeat(player.seat);
    input.holding = null;
  };
  return h(
    "div.tray",
    {
      key: player.seat,
      class: { active: shared && active, due },
      style: seatColours(player.seat),
      "data-owner": player.seat,
    },
    shared
      ? h(
          "button",
          { type: "button", "aria-label": label, "aria-pressed": active, onclick: choose },
          face(player),
          due && picture("1F447", "", { class: "tap-here" }),
        )
      : face(player),
    h(
      "span.chip-pile",
      (trays.pieces[player.seat] || []).map((id) => token(id)),
    ),
  );
}
