// Every piece that can be tagged. The games' own lists have only those of the topic of the moment.

import { fetched } from "../kit/fetched.js";
import { live, pieceOf } from "../kit/index.js";
import { knowPieces } from "../kit/live.js";
import { hangTags } from "../kit/name-tags.js";

const source = fetched((reply) => {
  reply.sets.forEach((set) => hangTags(`set-${set.id}`, set.pieces));
  knowPieces(piecesIn(reply.sets));
  return reply;
});

/** {sets, games} as GET /api/setup/pieces gives them, or null until they are there. */
export function taggable() {
  return source.get("/api/setup/pieces", `${live.state.run} ${live.state.catalogue}`);
}

/** Why they are not there, if they could not be fetched. */
export const trouble = source.trouble;

/** The sets of a game on its first topic, or those of a `topic`. */
export function setsFor({ kind, topic }) {
  const { sets, games } = taggable();
  const byId = (id) => sets.find((set) => set.id === id);
  return topic ? sets.filter((set) => set.topic === topic) : games[kind].map(byId).filter(Boolean);
}

/** The sets of mats, or the others. */
export function only(sets, mats) {
  return sets.filter((set) => (set.pieces[0].kind === "mat") === mats);
}

export function piecesIn(sets) {
  return sets.flatMap((set) => set.pieces);
}

/** Undefined for a card that is out of the deck, or has only just been saved. */
export function findPiece(id) {
  return piecesIn(taggable() ? taggable().sets : []).find((piece) => piece.id === id);
}

/** One that is not found still has a picture. */
export function anyPiece(id) {
  return findPiece(id) || pieceOf(id);
}
