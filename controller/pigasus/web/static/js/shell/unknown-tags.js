// A sticker that belongs to no piece scores nothing, so every tablet says where it lies.

import { gameOf, tr } from "../kit/index.js";

/** `tag` is one of the state's `unknown_tags`. */
export function unknownTagWords({ game }, tag) {
  const pad = gameOf(game.kind).pads[game.ring[tag.position]];
  const place = pad ? pad.names : tr("Place {position}", { position: tag.position });
  return tr("The table does not know the piece on “{place}”, so it does not count.", { place });
}
