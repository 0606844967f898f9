// Pictures, the signs on buttons, and players' faces.

import { h } from "./dom.js";
import { isNameTag, nameTag } from "./name-tags.js";
import { seatColours, seatStyle } from "./seats.js";

// Signs on buttons, which take the colour of the button's text.
const GLYPHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l5 5 9-11",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  play: "M8 5l11 7-11 7zM10.5 9v6l4-3z",
  skip: "M5 6l6 6-6 6M13 6l6 6-6 6",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  again: "M20 4v5h-5M19.5 9A8 8 0 1020 13",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
};

/** `source` is an address, an OpenMoji code such as "1F416", or a glyph's name. Size it with font-size or width. */
export function picture(source, description = "", props = {}) {
  if (GLYPHS[source])
    return h("svg.glyph", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: GLYPHS[source] }));
  if (isNameTag(source)) return nameTag(source, description, props);
  const src = source.includes("/") ? source : `/pictures/openmoji/${source}.svg`;
  return h("img.picture", Object.assign({ src, alt: description, draggable: "false" }, props));
}

/** The shape that goes with a seat's colour. `kind` names the game, where it is not the one on the table. */
export function seatShape(seat, kind) {
  const style = seatStyle(seat, kind);
  return style && picture(style.picture, "", { class: "seat-shape" });
}

/** A player's face, in their seat's colour and with its shape where they have a seat. */
export function face(player, kind) {
  return h(
    "span.face",
    { style: seatColours(player.seat, kind) },
    picture(player.face || (player.computer ? "1F916" : "1F642")),
    seatShape(player.seat, kind),
  );
}
