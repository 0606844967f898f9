// What the table says. A message is {pictures, text}: a child who cannot read has the pictures and the voice.

import { live, picture, pieceOf, playerAt, seatShape, t } from "/static/js/kit/index.js";
import {
  CENTRE,
  DISCARD,
  art,
  card,
  classNames,
  classOf,
  otherSeat,
  ownerOf,
  placeOf,
  towards,
} from "./cards.js";
import { fits, heldCard, nothingFits, openHand } from "./hand.js";
import { aboutSpecial } from "./help.js";

const ONE = {
  amphibians: { en: "an amphibian", de: "eine Amphibie" },
  birds: { en: "a bird", de: "ein Vogel" },
  fishes: { en: "a fish", de: "ein Fisch" },
  mammals: { en: "a mammal", de: "ein Säugetier" },
  reptiles: { en: "a reptile", de: "ein Reptil" },
};

/** So many moves come with a word on how to make one. */
const FIRST_MOVES = 6;

const nameAt = (seat) => playerAt(seat).name;
const named = (id) => t(pieceOf(id).names);
const message = (pictures, en, de) => ({ pictures, text: { en, de } });
/** Where a card goes: on screen straight into its line, and on a real table first on the line's door. */
const place = () => (live.state.virtual_table ? { en: "line", de: "Reihe" } : { en: "door", de: "Tür" });
const no = () => picture("274C");
const sign = (name) => picture(art(name));

const REFUSALS = {
  "not-your-turn": ({ seat }) =>
    message(
      [picture("270B"), seatShape(seat)],
      `It is ${nameAt(seat)}’s turn, on ${nameAt(seat)}’s own side.`,
      `${nameAt(seat)} ist dran, und zwar auf der eigenen Seite.`,
    ),
  "not-in-game": ({ piece }) =>
    message(
      [card(piece), no()],
      "We are playing without special cards today.",
      "Heute spielen wir ohne Sonderkarten.",
    ),
  "belongs-on-centre": ({ piece }) =>
    message(
      [card(piece), towards(), sign(CENTRE)],
      "That card goes in the middle.",
      "Diese Karte kommt in die Mitte.",
    ),
  "belongs-on-own-door": ({ piece, seat }) =>
    message(
      [card(piece), towards(), seatShape(seat)],
      `That card goes on one of your own ${place().en}s.`,
      `Diese Karte kommt auf eine eigene ${place().de}.`,
    ),
  "belongs-on-other-door": ({ piece, seat }) =>
    message(
      [card(piece), towards(), seatShape(otherSeat(seat))],
      `${nameAt(seat)}, a lock goes on one of ${nameAt(otherSeat(seat))}’s ${place().en}s.`,
      `${nameAt(seat)}, ein Schloss kommt auf eine ${place().de} von ${nameAt(otherSeat(seat))}.`,
    ),
  "wrong-class": ({ piece, pad }) => {
    const [asked, is] = [ONE[placeOf(pad)], ONE[classOf(piece)]];
    return message(
      [card(piece), towards(), card(`class-${classOf(piece)}`)],
      `${named(piece)}: is that ${asked.en}? No, it is ${is.en}!`,
      `${named(piece)}: Ist das ${asked.de}? Nein, das ist ${is.de}!`,
    );
  },
  "class-not-open": ({ pad }) => {
    const names = classNames(placeOf(pad));
    return message(
      [card(`class-${placeOf(pad)}`), picture("1F4A4")],
      `The ${names.en.toLowerCase()} are not dancing yet. Their class card must go in the middle first.`,
      `Die ${names.de} tanzen noch nicht. Erst muss ihre Klassenkarte in die Mitte.`,
    );
  },
  "line-locked": ({ piece }) =>
    message(
      [card(piece), no(), sign("lock")],
      "Your line is locked. Only a key opens it.",
      "Deine Reihe ist abgeschlossen. Nur ein Schlüssel öffnet sie.",
    ),
  "too-small": ({ piece, behind }) => {
    const last = pieceOf(behind).facts.number;
    return message(
      [card(behind), no(), card(piece)],
      `Too small! Only a bigger animal may follow number ${last}.`,
      `Zu klein! Hinter die Nummer ${last} darf nur ein größeres Tier.`,
    );
  },
  "already-fed": () =>
    message(
      [sign("food"), no(), sign("food")],
      "Food is waiting there already. An animal must eat it first.",
      "Da wartet schon Futter. Das muss erst ein Tier fressen.",
    ),
  "nothing-to-cut": () =>
    message(
      [sign("cut"), no()],
      "No animal stands there yet, so there is no line to cut.",
      "Da steht noch kein Tier, also gibt es nichts zum Vordrängeln.",
    ),
  "already-locked": () =>
    message(
      [sign("lock"), no(), sign("lock")],
      "That line is locked already.",
      "Diese Reihe ist schon abgeschlossen.",
    ),
  "not-locked": () =>
    message(
      [sign("unlock"), no()],
      "That line is not locked. Keep your key!",
      "Diese Reihe ist gar nicht abgeschlossen. Behalt deinen Schlüssel!",
    ),
  "nothing-to-take": () =>
    message(
      [sign("transfer"), no()],
      "No animal over there would fit into your lines.",
      "Drüben steht kein Tier, das in deine Reihen passt.",
    ),
  "choose-an-animal": ({ seat }) => choosing(seat),
  "place-stolen-first": ({ seat }, view) => placing(seat, view.stolen[seat]),
};

const MOVES = {
  open: ({ piece }) => ({
    en: `The ${named(piece).toLowerCase()} may dance!`,
    de: `Die ${named(piece)} dürfen tanzen!`,
  }),
  "line-up": ({ piece, points }) => ({
    en: `${named(piece)}: ${points === 1 ? "one point" : `${points} points`}!`,
    de: `${named(piece)}: ${points === 1 ? "ein Punkt" : `${points} Punkte`}!`,
  }),
  food: () => ({ en: "Food! The next animal scores double.", de: "Futter! Das nächste Tier zählt doppelt." }),
  cut: () => ({
    en: "Next move, a smaller animal may join.",
    de: "Im nächsten Zug darf ein kleineres Tier hinein.",
  }),
  lock: ({ pad }) => ({
    en: `${nameAt(ownerOf(pad))}’s ${classNames(placeOf(pad)).en.toLowerCase()} are locked.`,
    de: `Bei ${nameAt(ownerOf(pad))} sind die ${classNames(placeOf(pad)).de} abgeschlossen.`,
  }),
  unlock: () => ({ en: "The line is open again.", de: "Die Reihe ist wieder offen." }),
  transfer: () => ({ en: "A transfer!", de: "Ein Wechsel!" }),
  take: ({ piece, seat }) => ({
    en: `${named(piece)} goes over to ${nameAt(seat)}.`,
    de: `${named(piece)} wechselt zu ${nameAt(seat)}.`,
  }),
  discard: ({ piece }) => ({ en: `Discarded: ${named(piece)}.`, de: `Abgelegt: ${named(piece)}.` }),
};

export function refusal(happening, view) {
  return REFUSALS[happening.reason](happening, view);
}

/** Why an animal without a star cannot be chosen in a transfer. */
export function untakeable({ piece, reason, behind }) {
  if (reason === "line-locked") return REFUSALS[reason]({ piece });
  const last = pieceOf(behind).facts.number;
  return message(
    [card(behind), no(), card(piece)],
    `Too small: it could not follow number ${last}. Choose one with a star.`,
    `Zu klein: Es passt nicht hinter die Nummer ${last}. Nimm eins mit Stern.`,
  );
}

/** `dealt`: the table on screen draws for everybody. */
export function played(move, dealt) {
  const name = nameAt(move.seat);
  const draw = { en: `${name}, draw a card.`, de: `${name}, zieh eine Karte.` };
  return {
    pictures: [card(move.piece), move.move === DISCARD && [towards(), sign(DISCARD)]],
    text: MOVES[move.move](move),
    draw: move.draw && !dealt && draw,
  };
}

/** What the player whose turn it is has to do. On screen it also says how. */
export function prompt(view, onScreen) {
  const seat = view.turn;
  const name = nameAt(seat);
  if (view.choosing) return choosing(seat);
  if (view.stolen[seat]) return placing(seat, view.stolen[seat]);
  if (playerAt(seat).computer)
    return message([picture("1F4AD")], `${name} is thinking.`, `${name} überlegt.`);
  const [pictures, en, de] = (onScreen && nextTap(view)) || [[picture("1F449")], "", ""];
  return message(pictures, `${name}, your turn! ${en}`.trim(), `${name}, du bist dran! ${de}`.trim());
}

function nextTap({ turn, moves }) {
  if (nothingFits(turn))
    return [
      [sign(DISCARD)],
      "No card fits yet. Tap one and then the bin, and you get a new one.",
      "Noch passt keine Karte. Tipp auf eine und dann auf den Eimer: Du bekommst eine neue.",
    ];
  if (moves >= FIRST_MOVES || !openHand(turn)) return null;
  return [
    [picture("1F446")],
    "Tap a card with a tick, and then its place.",
    "Tipp auf eine Karte mit Haken und dann auf ihren Platz.",
  ];
}

/** What the card in the player's fingers does, or null where nothing needs saying. */
export function held(view) {
  const id = heldCard();
  if (!id || view.choosing || view.stolen[view.turn] || fits(id) === null) return null;
  if (classOf(id) === "special") return { pictures: [card(id)], text: aboutSpecial(id) };
  if (id.startsWith("class-"))
    return message(
      [card(id), towards(), sign(CENTRE)],
      `Put it in the middle, and the ${named(id).toLowerCase()} may dance.`,
      `Leg sie in die Mitte, dann dürfen die ${named(id)} tanzen.`,
    );
  return fits(id)
    ? message(
        [card(id)],
        `${named(id)}: put it in the line that lights up.`,
        `${named(id)}: Ab in die Reihe, die leuchtet!`,
      )
    : message(
        [card(id), towards(), sign(DISCARD)],
        `${named(id)} does not fit now. Keep it, or tap the bin.`,
        `${named(id)} passt gerade nicht. Behalt die Karte oder tipp auf den Eimer.`,
      );
}

export function robbed(thief) {
  return message(
    [sign("transfer")],
    `${nameAt(thief)} may take one of your animals.`,
    `${nameAt(thief)} darf sich eines deiner Tiere holen.`,
  );
}

export function skipped(seat) {
  return message(
    [picture("1F450")],
    `${nameAt(seat)} has no cards left.`,
    `${nameAt(seat)} hat keine Karten mehr.`,
  );
}

export function ending(seat, winners) {
  if (!winners.length)
    return message([picture("1F3C1")], "No points, so nobody wins.", "Keine Punkte, also gewinnt niemand.");
  if (winners.length > 1) return message([picture("1F91D")], "You both win!", "Ihr gewinnt beide!");
  return winners[0] === seat
    ? message(
        [picture("1F451")],
        `${nameAt(seat)} has the most points!`,
        `${nameAt(seat)} hat die meisten Punkte!`,
      )
    : message([picture("1F44F")], "Well danced!", "Gut getanzt!");
}

export function deal() {
  return message(
    [picture(art("cover"))],
    "Shuffle, and take five cards each.",
    "Mischt gut und nehmt euch je fünf Karten.",
  );
}

/** `dealt`: the table on screen moves the cards itself. With real ones, it says what to do. */
export function undone({ pieces, turn, action, drew }, dealt) {
  const pictures = [picture("undo"), pieces.map((piece) => card(piece))];
  if (dealt || !pieces.length)
    return message(pictures, "That has been taken back.", "Das wurde zurückgenommen.");
  const [name, own, taken] = [nameAt(turn), ...pieces.map((piece) => pieceOf(piece).names)];
  const steps = [
    { en: `${name}, pick up “${own.en}” again.`, de: `${name}, nimm „${own.de}“ wieder auf.` },
    action === "take" && {
      en: `“${taken.en}” goes back into its line.`,
      de: `„${taken.de}“ kommt zurück in die Reihe.`,
    },
    drew && {
      en: "Put the card that you drew back on the deck.",
      de: "Leg die gezogene Karte zurück auf den Stapel.",
    },
  ].filter(Boolean);
  return message(pictures, ...["en", "de"].map((language) => steps.map((step) => step[language]).join(" ")));
}

export function mended() {
  return message([picture("2705")], "The cards have been counted again.", "Die Karten sind nachgezählt.");
}

function choosing(seat) {
  return message(
    [picture("2B50"), towards(), sign(CENTRE)],
    `${nameAt(seat)}, choose an animal with a star, and put it in the middle.`,
    `${nameAt(seat)}, such dir ein Tier mit Stern aus und leg es in die Mitte.`,
  );
}

function placing(seat, animal) {
  return message(
    animal ? [card(animal), towards(), seatShape(seat)] : [],
    `${nameAt(seat)}, now put the animal you took on your ${place().en}, or discard it.`,
    `${nameAt(seat)}, leg jetzt das geholte Tier auf deine ${place().de} oder auf die Ablage.`,
  );
}
