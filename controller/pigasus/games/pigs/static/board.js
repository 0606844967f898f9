// The ring of traits, with the card in its centre.

import {
  face,
  gameOf,
  gameRing,
  h,
  isNameTag,
  live,
  onPhone,
  picture,
  playerAt,
  shortened,
  shrinkToFit,
  t,
  tr,
} from "/static/js/kit/index.js";
import { countdown } from "./countdown.js";
import { animal, chipPicture, colour, lyingOn, sign, trait } from "./pieces.js";
import { topicWords } from "./topic-words.js";

const SIGNS = {
  waiting: "undo",
  spare: "undo",
  removed: "undo",
  leftover: "undo",
  astray: "undo",
  early: "23F0",
  "out-of-turn": "23F3",
};
const ARC = 2 * Math.PI * 48;
/** A longer caption takes several lines. */
const ONE_LINE = 9;
/** How many letters can be read on a place of a full ring. */
const LETTERS = { caption: 22, nameTag: 40, nameTagOnPhone: 18 };

/** During a scoring `show` says how far it has come. After it, its marks stay until the next card. */
export function board(view, show, over) {
  const scoring = show ? show.scoring : view.phase !== "round" && view.last;
  const step = show ? show.step : scoring && { judged: scoring.chips.length, chips: [], revealed: true };
  const place = (id, scale) => {
    if (id === live.state.game.ring[0]) return centre(view, scoring ? scoring.animal : view.animal, id);
    const card = lyingOn(view, id);
    return scoring ? scoredPlace(id, scale, scoring, step, card) : traitPlace(id, scale, card);
  };
  return h("div.pigs-board", gameRing({ place, fit: true, over }));
}

export function traitPlace(id, scale, { holder, chips, masked }, mark = null, look = {}) {
  const { names, caption, picture: source } = trait(id);
  const wordy = t(caption).length > ONE_LINE;
  const first = chips.find((chip) => chip.status === "touching");
  const seat = holder || (first && first.seat);
  return {
    pad: id,
    label: holder ? `${t(names)}: ${t(colour(holder))}` : names,
    seat,
    class: { "pigs-trait": true, held: holder, touched: seat, wordy, ...look },
    content: [
      isNameTag(source) ? nameAlone(source, scale) : [picture(source), captionOf(id, scale)],
      chips.map((chip, index) => drawChip(chip, index && index - chips.length / 2)),
      masked ? h("span.pigs-mark.wiggle", picture("2194")) : mark,
    ],
  };
}

function nameAlone(source, scale) {
  const letters = onPhone() ? LETTERS.nameTagOnPhone : LETTERS.nameTag;
  return picture(source, "", { letters: Math.round(letters * scale ** 2) });
}

function captionOf(id, scale) {
  const others = gameOf("pigs")
    .traits.filter((other) => other !== id)
    .map((other) => trait(other).caption);
  const letters = Math.round(LETTERS.caption * scale ** (onPhone() ? 0.5 : 1.3));
  return h("span.pigs-caption", { ondraw: shrinkToFit }, shortened(trait(id).caption, others, letters));
}

/** `along` shifts it sideways, in widths of a chip. */
function drawChip({ piece, seat, status }, along) {
  return h(
    "span.pigs-chip",
    {
      key: piece || seat,
      class: status,
      "data-piece": piece,
      style: { "--along": along },
    },
    picture(chipPicture(seat), colour(seat)),
    SIGNS[status] && sign(SIGNS[status]),
  );
}

/** Only the chips that still lie on the card are drawn. Where they are gone, a face says whose it was. */
function scoredPlace(id, scale, scoring, step, { chips: lying }) {
  const index = scoring.chips.findIndex((chip) => chip.trait === id);
  const chip = scoring.chips[index];
  const missed = step.revealed && scoring.missed.includes(id);
  const judged = chip && index < step.judged;
  const verdict = missed ? "missed" : judged && (chip.correct ? "right" : "wrong");
  const names = {
    right: tr("right"),
    wrong: tr("wrong"),
    missed: tr("not found"),
  };
  const mark =
    verdict &&
    h(
      "span.pigs-mark",
      { class: verdict, role: "img", "aria-label": names[verdict] },
      picture(verdict === "wrong" ? "close" : "check"),
    );
  const won = (each) => chip && each.seat === chip.seat;
  const chips = [...lying.filter(won), ...lying.filter((each) => !won(each))].map((each) =>
    step.revealed ? each : { ...each, status: won(each) ? "holds" : "behind" },
  );
  const owner = chip && !lying.length && h("span.pigs-had.pop", face(playerAt(chip.seat)));
  return traitPlace(id, scale, { holder: chip && chip.seat, chips }, [mark, owner], {
    missed,
    now: chip && step.chips.includes(chip),
    aside: !chip && !missed,
  });
}

function centre(view, id, pad) {
  // Who only looks learns a dealt card no sooner than who only listens.
  const faceDown = live.state.game.now_us < view.shown_us;
  const shown = id && !faceDown && animal(id);
  const count = countdown(view);
  const name = shown && t(shown.names);
  const source = shown ? shown.picture : topicWords().faceDown;
  return {
    pad,
    label: name || trait(pad).names,
    class: { "pigs-centre": true, empty: !shown },
    content: [
      picture(source, "", {
        key: id || "none",
        class: { pop: true, photo: source.startsWith("/photos/") },
        letters: isNameTag(source) && name.length,
      }),
      shown &&
        !isNameTag(source) &&
        h(
          "span.pigs-name",
          {
            key: `${id} name`,
            class: { long: name.length > 20, breaks: /\S{24}/.test(name) },
            ondraw: shrinkToFit,
          },
          name,
        ),
      count && timer(count),
      view.chips_on_centre.map((chip, index) => drawChip(chip, index)),
    ],
  };
}

function timer({ seconds, of, aloud }) {
  const style = { "stroke-dasharray": ARC, "stroke-dashoffset": ARC * (1 - seconds / of) };
  return [
    h(
      "svg.pigs-arc",
      { viewBox: "0 0 100 100", "aria-hidden": true },
      h("circle", { cx: 50, cy: 50, r: 48, style }),
    ),
    aloud && seconds > 0 && h("span.pigs-count.pop", { key: seconds, role: "timer" }, seconds),
  ];
}
