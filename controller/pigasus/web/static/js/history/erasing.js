// Taking a player's name out of all past games.

import { api, confirm, tr } from "../kit/index.js";

/** What the table stores in place of the name. */
export const ERASED_NAME = "?";
export const WHAT_ERASING_DOES = tr(
  "The name, age and face go from all past games. Earlier backups still hold them, until you delete those.",
);
// Every game of a long history is rewritten.
const SLOW = { patienceMs: 300000 };

export function deletePlayer(id, erase) {
  return api("DELETE", `/api/players/${id}?erase=${erase}`, undefined, SLOW);
}

/** Asks first. It is for a player who was deleted earlier, and so is found only in past games. */
export async function erasePlayer({ player_id: id, name }) {
  const title = tr("Erase {name}?", { name });
  if (await confirm({ title, text: WHAT_ERASING_DOES })) await deletePlayer(id, true);
}
