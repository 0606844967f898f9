// A piece in a tray or on a shelf.

import { h, picture, pieceOf, t, tr } from "../kit/index.js";
import { input, lying } from "./moves.js";

/** `look` is {class, content}, both optional. */
export function token(id, props, look = {}) {
  const piece = pieceOf(id);
  const out = id in lying();
  const label = out ? tr("{name}: take back", { name: piece.names }) : t(piece.names);
  return h(
    `button.piece.piece-${piece.kind}`,
    {
      key: id,
      type: "button",
      class: { out, ...look.class },
      title: label,
      "aria-label": label,
      "aria-pressed": input.holding === id,
      "data-piece": id,
      ...props,
    },
    picture(piece.picture),
    piece.corner && h("span.piece-corner", piece.corner),
    look.content,
  );
}
