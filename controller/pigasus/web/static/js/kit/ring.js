// The table's places as they lie: 0 in the centre, then clockwise from the top.

import { h } from "./dom.js";
import { live, sickReaders } from "./live.js";
import { picture } from "./pictures.js";
import { seatColours } from "./seats.js";
import { lightAt } from "./show.js";
import { say } from "./voice.js";

// In ems of the ring. The first two are also in ring.css.
const ACROSS = 40;
const PLACE = 5.9;
const PLACE_WITH_GAP = 6.17;
const OUTER_RADIUS = 19.75;
const LARGEST_SCALE = 1.6;
/** Where a game has only a few places, its centre gives way to them. */
const LARGEST_IN_A_GAME = 1.85;
const ROOMY = 1.25;

/**
 * `count` is the number of places, with the centre. They are as large as there is room for.
 * `place(position)` returns what to draw there: {content, pad, label, seat, class, onclick}, all optional.
 * With a `pad` id and no `onclick`, pieces can be put on it at a table on screen; elsewhere a tap says
 * its label. A `seat` lends it its colours. Sick readers are marked for you.
 * The ring is as wide as its parent, or with `fit` the largest that fits into it. It is 40em across, and
 * each place has --in-x and --in-y, the direction towards the centre, and --side, -1 on the left.
 * Where its places are few and large, the ring has the class `roomy`.
 * `over` is drawn on top of it.
 */
export function ring({ count, ...options }) {
  const positions = Array.from({ length: count }, (_, position) => position);
  return draw(positions, LARGEST_SCALE, options);
}

/**
 * The ring of the game on the table, as `ring` but with `place(pad, scale)`: the pad's id, and how many times
 * larger its place is than on a full ring. A real table's unused places are drawn faintly where they lie. On
 * screen there are none, and the others share the room.
 */
export function gameRing({ place, ...options }) {
  const { ring: pads, on_screen: onScreen } = live.state.game;
  const positions = pads.map((_, position) => position).filter((position) => pads[position] || !onScreen);
  const placeAt = (position, scale) => (pads[position] ? place(pads[position], scale) : { class: "spare" });
  return draw(positions, LARGEST_IN_A_GAME, { place: placeAt, ...options });
}

function draw(positions, largest, { place, fit = false, over = null }) {
  const shape = shapeFor(positions.length - 1, largest);
  const places = positions.map((position, nth) =>
    drawPlace(position, nth, shape, place(position, shape.scale) || {}),
  );
  const style = { "--margin": `${ACROSS / 2 - shape.radius}em` };
  return h(
    "div.ring-box",
    { class: { fit }, ondraw: (box) => size(box, fit) },
    h("div.ring", { style, class: { roomy: shape.scale > ROOMY } }, places, over),
  );
}

/** The size at which neighbours just keep their gap, and the radius at which they then reach the edge. */
function shapeFor(outerPlaces, largest) {
  const sine = Math.sin(Math.PI / Math.max(outerPlaces, 2));
  const scale = Math.min(largest, (2 * OUTER_RADIUS * sine) / (PLACE_WITH_GAP + PLACE * sine));
  return { outerPlaces, scale, radius: OUTER_RADIUS - (PLACE * scale) / 2 };
}

function drawPlace(position, nth, shape, { content, pad, label, seat, onclick, class: look }) {
  const angle = (2 * Math.PI * (nth - 1)) / shape.outerPlaces;
  const [x, y] = position ? [Math.sin(angle), -Math.cos(angle)] : [0, 0];
  const percent = (100 * shape.radius) / ACROSS;
  const style = {
    left: `${50 + percent * x}%`,
    top: `${50 + percent * y}%`,
    "font-size": position ? `${shape.scale.toFixed(2)}em` : null,
    "--side": x < 0 ? -1 : 1,
    "--in-x": (-x).toFixed(3),
    "--in-y": (-y).toFixed(3),
    ...seatColours(seat),
  };
  const sick = sickReaders().find((reader) => reader.position === position);
  const tapped = Boolean(onclick || (pad && live.state.virtual_table));
  return h(
    `${tapped ? "button" : "div"}.place${position ? "" : ".centre"}${sick ? ".sick" : ""}`,
    {
      key: position,
      class: look,
      style,
      onclick: onclick || (!tapped && pad && label ? () => say(label) : null),
      type: tapped && "button",
      title: label,
      "aria-label": tapped ? label : null,
      "data-pad": onclick ? null : pad,
      "data-position": position,
      "data-owner": seat,
    },
    lightAt(position),
    content,
    sick && picture("1FA79", sick.message, { class: "plaster" }),
  );
}

function size(box, fit) {
  const across = fit ? Math.min(box.clientWidth, box.clientHeight) : box.clientWidth;
  box.firstChild.style.fontSize = `${across / ACROSS}px`;
}
