// What the table says at each step of a scoring. The messages have the shape that messages.js describes.

import { face, picture, playerAt, t } from "/static/js/kit/index.js";
import { signed, trait, why } from "./pieces.js";

const CLOSE_CALL = { en: "That is a close one.", de: "Das ist ein Grenzfall." };

const card = (id) => picture(trait(id).picture);

export function counting(scoring) {
  const text = scoring.chips.length
    ? { en: "Let’s see!", de: "Mal sehen!" }
    : { en: "No chips this time.", de: "Diesmal liegt kein Chip." };
  return { pictures: [picture("1F50D")], text };
}

export function judged({ seat, trait: id, correct, change, close_call: close }) {
  const { name } = playerAt(seat);
  const { names } = trait(id);
  const notes = {
    1: { en: `A pig for ${name}.`, de: `Ein Schwein für ${name}.` },
    0: { en: `${name} loses nothing.`, de: `${name} verliert nichts.` },
    "-1": { en: `${name} gives a pig back.`, de: `${name} gibt ein Schwein ab.` },
  };
  return {
    pictures: [signed(card(id), correct ? "check" : "close"), face(playerAt(seat))],
    text: correct
      ? { en: `${names.en}? Yes!`, de: `${names.de}? Ja!` }
      : { en: `${names.en}? No.`, de: `${names.de}? Nein.` },
    note: close ? `${t(CLOSE_CALL)} ${t(notes[change])}` : notes[change],
    spoken: close ? CLOSE_CALL : null,
    seat,
  };
}

export function missed(scoring) {
  if (!scoring.missed.length)
    return {
      pictures: [picture("1F31F")],
      text: { en: "You found them all!", de: "Ihr habt alles gefunden!" },
    };
  return {
    pictures: scoring.missed.slice(0, 8).map(card),
    text: { en: "This is true too:", de: "Das stimmt auch:" },
    note:
      scoring.missed.map((id) => t(trait(id)[scoring.missed.length > 3 ? "caption" : "names"])).join(". ") +
      ".",
  };
}

export function explained(scoring) {
  const right =
    scoring.missed.includes(scoring.why) ||
    scoring.chips.some((each) => each.trait === scoring.why && each.correct);
  return {
    pictures: [picture("1F4A1"), signed(card(scoring.why), right ? "check" : "close")],
    text: why(scoring),
    long: true,
  };
}
