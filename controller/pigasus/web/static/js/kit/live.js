// What the table last said. shell/connection.js keeps it current.

export const live = {
  /** GET /api/state. Never null while a screen is open. */
  state: null,
  /** GET /api/games. */
  games: [],
  connected: false,
  heardAtMs: 0,
};

let indexed = null;
let pieces = null;
let furtherPieces = new Map();

let privateListener = () => {};

/** Hands the open screen a happening that only this tablet is told of. */
export function hearPrivately(happening) {
  privateListener(happening);
}

export function listenPrivately(listener) {
  privateListener = listener;
}

/** A game as /api/games describes it. */
export function gameOf(kind) {
  return live.games.find((game) => game.id === kind);
}

/** Whether the games were fetched during a round, and so came without their cards' answers. */
export function answersAreHidden() {
  return live.games.some((game) => game.answers_hidden);
}

/** Lets `pieceOf` find pieces of the topics that no game is on. */
export function knowPieces(further) {
  furtherPieces = new Map(further.map((piece) => [piece.id, piece]));
}

/** A piece of any game: {id, kind, names, picture, about, ...}. One that is gone from the deck has its id for a name. */
export function pieceOf(id) {
  if (indexed !== live.games) {
    indexed = live.games;
    pieces = new Map(live.games.flatMap((game) => game.pieces).map((piece) => [piece.id, piece]));
  }
  const unknown = {
    id,
    kind: "card",
    names: { en: id },
    picture: "/pictures/common/unknown-card.svg",
  };
  return pieces.get(id) || furtherPieces.get(id) || unknown;
}

/** Who sits at a seat in the game on the table. */
export function playerAt(seat) {
  return live.state.game.players.find((player) => player.seat === seat);
}

/** The running game's clock, carried on between state pushes. */
export function nowUs() {
  return live.state.game.now_us + (performance.now() - live.heardAtMs) * 1000;
}

/** The sick readers that matter. A table with no readers at all, or a game on screen, has none. */
export function sickReaders() {
  const { game, health, readers_live: some } = live.state;
  return (game ? !game.on_screen : some) ? health.readers : [];
}
