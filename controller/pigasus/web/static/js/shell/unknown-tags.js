// A sticker that belongs to no piece scores nothing, so every tablet says where it lies.

import { gameOf } from "../kit/index.js";

/** `tag` is one of the state's `unknown_tags`. */
export function unknownTagWords({ game }, tag) {
  const pad = gameOf(game.kind).pads[game.ring[tag.position]];
  const { en, de } = pad ? pad.names : { en: `Place ${tag.position}`, de: `Platz ${tag.position}` };
  return {
    en: `The table does not know the piece on “${en}”, so it does not count.`,
    de: `Der Tisch kennt das Teil auf „${de}“ nicht, deshalb zählt es nicht.`,
  };
}
