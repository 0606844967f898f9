// A card or a trait that has no picture gets a name tag in its place: its name on a disc of its own colour.

import { h } from "./dom.js";
import { t } from "./words.js";

export const NO_PICTURE = "/pictures/common/unknown-card.svg";

/** As many as can be read on a picture of the usual size. */
const USUAL_LETTERS = 24;
/** Colours that follow each other by this angle are never alike. */
const GOLDEN_ANGLE = 137.5;
const FONT = '600 100px Fredoka, "Arial Rounded MT Bold", sans-serif';
// In hundredths of the disc's width.
const ROOM_RADIUS = 46;
const LARGEST_FONT = 30;
const LINE_HEIGHT = 1.08;
const MOST_LINES = 6;
const LONG_WORD = 11;
/** A word is broken only where that makes the letters this much larger. */
const WORTH_A_HYPHEN = 1.45;
/** It shows only at the end of a line. */
const SOFT_HYPHEN = "\u00ad";

const tags = new Map();
let ruler = null;

/** Gives each pad and card with no picture an address of its own, for which `picture` draws a name tag. */
export function withNameTags(games) {
  games.forEach(({ id, pads, pieces }) => {
    const cards = pieces.filter((piece) => piece.kind === "card");
    hangTags(`${id}-pad`, Object.values(pads));
    hangTags(`${id}-card`, cards);
    pieces
      .filter((piece) => piece.picture === NO_PICTURE && pads[piece.pad])
      .forEach((mat) => (mat.picture = pads[mat.pad].picture));
  });
  return games;
}

/** The same for a topic that was fetched by itself. */
export function withTopicTags(topic) {
  hangTags("topic-pad", Object.values(topic.pads));
  hangTags("topic-card", topic.pieces);
  return topic;
}

/** The same for any list of things. `group` is its name among all such lists. */
export function hangTags(group, things) {
  things.forEach((thing, nth) => {
    if (thing.picture !== NO_PICTURE) return;
    thing.picture = `${NO_PICTURE}#${group}-${nth}`;
    tags.set(thing.picture, { thing, among: things, hue: hueOf(nth) });
  });
}

/** The address of a thing's picture, or of a name tag, where the thing is in no list. `nth` picks the colour. */
export function orNameTag(source, names, nth) {
  if (source !== NO_PICTURE) return source;
  const address = `${NO_PICTURE}#single-${nth}`;
  tags.set(address, { thing: { names }, among: [], hue: hueOf(nth) });
  return address;
}

function hueOf(nth) {
  return Math.round(40 + nth * GOLDEN_ANGLE) % 360;
}

export function isNameTag(source) {
  return tags.has(source);
}

/** `letters` is how many of the name there is room for. The other `props` are attributes. */
export function nameTag(source, description, { letters = USUAL_LETTERS, ...props }) {
  const { thing, among, hue } = tags.get(source);
  const others = among.filter((other) => other !== thing).map((other) => other.names);
  const { lines, size } = setInDisc(shortened(thing.names, others, letters));
  const named = description ? { role: "img", "aria-label": description } : { "aria-hidden": true };
  const line = (words, nth) =>
    h("text", { x: 50, y: 50 + size * (0.34 + LINE_HEIGHT * (nth - (lines.length - 1) / 2)) }, words);
  return h(
    "svg.picture.name-tag",
    { viewBox: "0 0 100 100", ...named, ...props },
    h("circle", { cx: 50, cy: 50, r: 50, fill: `hsl(${hue}, 85%, 89%)` }),
    h(
      "g",
      { fill: "currentColor", "font-size": size.toFixed(1), "text-anchor": "middle", "font-weight": 600 },
      lines.map(line),
    ),
  );
}

/** The name in about so many `letters`. Where one of the `others` begins alike, what differs is kept. */
export function shortened(name, others, letters) {
  const own = Array.from(t(name));
  if (own.length <= letters) return own.join("");
  const shared = Math.max(0, ...others.map((other) => sharedLetters(own, Array.from(t(other)))));
  if (shared + 4 < letters) return cut(own, letters, Math.max(shared + 1, 0.6 * letters));
  const third = Math.floor(letters / 3);
  const from = Math.max(own.lastIndexOf(" ", shared - 1) + 1, shared - third);
  const tail = cut(own.slice(from), 2 * third, shared - from + 4);
  return `${cut(own, letters - tail.length - 1, 1)} ${tail}`;
}

function sharedLetters(one, other) {
  const differs = one.findIndex((letter, nth) => letter !== other[nth]);
  return differs < 0 ? one.length - 1 : differs;
}

/** After a word, if that leaves `atLeast` so many letters. */
function cut(all, most, atLeast) {
  if (all.length <= most) return all.join("");
  const space = all.lastIndexOf(" ", most - 1);
  const end = space >= atLeast ? space : most - 1;
  return `${all.slice(0, end).join("")}…`;
}

/** The lines, and the font size, that fill the disc best. */
function setInDisc(text) {
  const words = text.split(/\s+/).flatMap((word) => word.replace(/-(?=.)/g, "- ").split(" "));
  const [whole, broken] = [bestLines(words), bestLines(words.flatMap(hyphenated))];
  return broken.size > WORTH_A_HYPHEN * whole.size ? broken : whole;
}

/** A long word in parts of about one length, each beginning like a syllable if it can. */
function hyphenated(word) {
  const all = Array.from(word);
  if (all.length <= LONG_WORD) return [word];
  const even = Math.round(all.length / Math.ceil(all.length / LONG_WORD));
  const opens = (at) => /^[^aeiouyäöüéèêh][aeiouyäöüéèê]/i.test(all.slice(at, at + 2).join(""));
  const at = [even, even - 1, even + 1, even - 2, even + 2].find(opens) || even;
  return [`${all.slice(0, at).join("")}${SOFT_HYPHEN}`, ...hyphenated(all.slice(at).join(""))];
}

function bestLines(words) {
  const total = widthOf(words.join(" "));
  const tries = Array.from({ length: 3 * MOST_LINES }, (_, nth) => wrapped(words, total / (1 + nth / 3)));
  return tries
    .map((lines) => ({ lines, size: largestFont(lines) }))
    .reduce((best, other) => (other.size > best.size ? other : best));
}

function wrapped(words, width) {
  const lines = [];
  words.forEach((word) => {
    const last = lines[lines.length - 1];
    const longer = last && continued(last, word);
    if (longer && widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  });
  return lines.map((line) => line.replace(SOFT_HYPHEN, "-"));
}

function continued(line, word) {
  if (line.endsWith(SOFT_HYPHEN)) return line.slice(0, -1) + word;
  return /\S-$/.test(line) ? line + word : `${line} ${word}`;
}

/** At which the outer corners of every line are still on the disc. */
function largestFont(lines) {
  const reach = (line, nth) =>
    Math.hypot(widthOf(line) / 2, 0.4 + LINE_HEIGHT * Math.abs(nth - (lines.length - 1) / 2));
  return Math.min(LARGEST_FONT, ROOM_RADIUS / Math.max(...lines.map(reach)));
}

/** In ems. */
function widthOf(words) {
  ruler = ruler || document.createElement("canvas").getContext("2d");
  ruler.font = FONT;
  return ruler.measureText(words).width / 100;
}
