// Chordata's cards and pads, as the page names and draws them.

import { h, picture, pieceOf } from "/static/js/kit/index.js";

export const CENTRE = "centre";
export const DISCARD = "discard";

export function art(name) {
  return `/pictures/chordata/${name}.svg`;
}

export function otherSeat(seat) {
  return seat === "a" ? "b" : "a";
}

/** The arrow between a card and its place. */
export function towards() {
  return picture("27A1", "", { class: "towards" });
}

/** A door's class, or "discard". */
export function placeOf(pad) {
  return pad.split("-")[1];
}

export function ownerOf(pad) {
  return pad.split("-")[0];
}

/** A class card's or an animal's class, or "special". */
export function classOf(id) {
  return id.startsWith("class-") ? placeOf(id) : pieceOf(id).facts.class || "special";
}

export function classNames(name) {
  return pieceOf(`class-${name}`).names;
}

/** `doubled` marks an animal that stands behind food. */
export function card(id, { doubled = false, look = {}, ...props } = {}) {
  const { names, facts, picture: source } = pieceOf(id);
  return h(
    "span.dancer",
    { key: id, class: { [`of-${classOf(id)}`]: true, ...look }, title: names, ...props },
    picture(source, names),
    facts.number && h("span.dancer-number", facts.number),
    doubled && h("span.dancer-doubled", "×2"),
  );
}

/** Cards that lie face down: a hand, or the deck. */
export function backs(count, label) {
  return h(
    "span.backs",
    { role: "img", "aria-label": label, title: label, class: { none: !count } },
    String(count),
  );
}
