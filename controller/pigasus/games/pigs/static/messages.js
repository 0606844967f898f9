// What the table tells the players. A message has pictures, a text, and perhaps a smaller note.
// `spoken` replaces the note when it is said; `seat` gives it a colour.

import { chosenSeat, face, list, live, picture, playerAt, t } from "/static/js/kit/index.js";
import { countdown, wait } from "./countdown.js";
import { afterTheGame } from "./end-messages.js";
import { closeness, lead } from "./margins.js";
import { PIGLET, animal, chipPicture, colour, signed, trait } from "./pieces.js";

const chip = (seat) => picture(chipPicture(seat));
const card = (id) => picture(trait(id).picture);
const called = (seat) => t(colour(seat));

export function words({ text, note, spoken = note }) {
  return [text, spoken].filter(Boolean).map(t).join(" ").replace("\n", " ");
}

/** Every player whose chip still waits on that card is told to take it back. */
export function raced(race, id, view) {
  const { chips = [] } = view.cards[id] || {};
  const waiting = chips.filter((each) => each.status === "waiting" && each.seat !== race.winner);
  const losers = waiting.length ? Array.from(new Set(waiting.map((each) => each.seat))) : [race.loser];
  const [winner, loser] = [called(race.winner), list(losers.map(colour))];
  const back = losers.length > 1 ? "nehmt eure Chips zurück" : "nimm deinen Chip zurück";
  const verdict =
    race.by === "speed"
      ? { en: `${winner} was first.`, de: `${winner} war zuerst da.` }
      : race.dead_heat
        ? { en: `Dead heat! ${winner} stays.`, de: `Gleichzeitig! ${winner} bleibt.` }
        : { en: `${winner} stays.`, de: `${winner} bleibt.` };
  return {
    pictures: [
      card(id),
      signed(chip(race.winner), race.dead_heat ? "1F91D" : "1F947"),
      ...losers.map((seat) => signed(chip(seat), "undo")),
    ],
    text: {
      en: `${verdict.en}\n${loser}, take yours back.`,
      de: `${verdict.de}\n${loser}, ${back}.`,
    },
    note: lead(race),
    spoken: closeness(race),
    seat: losers.length === 1 ? losers[0] : null,
  };
}

export function chipIgnored(reason, seat, id) {
  const who = called(seat);
  const [badge, en, de] = {
    early: [
      "23F0",
      `${who} was too early. Lift the chip and put it down again.`,
      `${who} war zu früh. Heb den Chip an und leg ihn neu hin.`,
    ],
    "head-start": [
      "23F3",
      `${who}, wait a little. Then put the chip down again.`,
      `${who}, warte noch. Leg den Chip dann neu hin.`,
    ],
    "own-chip": ["undo", `${who}, one chip is enough there.`, `${who}, dort reicht ein Chip.`],
    spare: ["undo", `${who}, that is one chip too many.`, `${who}, das ist ein Chip zu viel.`],
    "out-of-turn": ["23F3", `${who}, it is not your turn yet.`, `${who}, du bist noch nicht dran.`],
    removed: ["undo", `${who}, take that chip back.`, `${who}, nimm den Chip zurück.`],
  }[reason];
  return { pictures: [card(id), signed(chip(seat), badge)], text: { en, de }, seat };
}

function astray(seat) {
  const who = called(seat);
  return {
    pictures: [signed(chip(seat), "undo")],
    text: {
      en: `${who}, a chip goes on one of the pictures in the ring.`,
      de: `${who}, ein Chip kommt auf eines der Bilder im Kreis.`,
    },
    seat,
  };
}

export function masked(id) {
  return {
    pictures: [card(id), picture("2194")],
    text: { en: "Move the chips apart, please.", de: "Schiebt die Chips bitte auseinander." },
    note: trait(id).names,
  };
}

function crowded() {
  return {
    pictures: [picture("270C")],
    text: { en: "Two animals at once! Take one away.", de: "Zwei Tiere auf einmal! Nehmt eins weg." },
  };
}

function turnAgain(id) {
  return {
    pictures: [signed(picture(animal(id).picture), "undo")],
    text: { en: "An animal is lying here already.", de: "Hier liegt schon ein Tier." },
    note: {
      en: "Lift it and put it down again, or turn another.",
      de: "Hebt es an und legt es neu hin, oder deckt ein anderes auf.",
    },
  };
}

export function keptOpen(pads) {
  const one = pads.length === 1 && trait(pads[0]);
  const name = one && (one.caption || one.names);
  return {
    pictures: [one ? signed(card(pads[0]), "1FA79") : picture("1FA79")],
    text: one
      ? {
          en: `I cannot see “${name.en}”, so I am waiting.`,
          de: `Ich sehe „${name.de}“ nicht, darum warte ich.`,
        }
      : {
          en: "I cannot see every card, so I am waiting.",
          de: "Ich sehe nicht alle Karten, darum warte ich.",
        },
    note: { en: "You can end the round yourselves.", de: "Ihr könnt die Runde selbst beenden." },
  };
}

function cleared() {
  return {
    pictures: [picture("/pictures/common/unknown-animal.svg")],
    text: { en: "Finished? Then take the animal away.", de: "Fertig? Dann nehmt das Tier weg." },
    note: { en: "The chips count as they lay.", de: "Die Chips zählen so, wie sie lagen." },
  };
}

export function endAsked(event) {
  return {
    pictures: [picture("1F914"), picture("1F514")],
    text: { en: "End the round with no chips?", de: "Die Runde ohne Chips beenden?" },
    note: event.cleared
      ? {
          en: "Then press again. Or take the animal away, and they count as they lay.",
          de: "Dann drückt noch mal. Oder nehmt das Tier weg, dann zählen sie, wie sie lagen.",
        }
      : { en: "Then press again.", de: "Dann drückt noch mal." },
  };
}

/** The next round is already on, so there is no time to go through the chips. */
export function scoredInPassing({ animal: id, before: was, after, chips }) {
  const gain = (seat) => after[seat] - was[seat];
  const seats = Object.keys(after).filter((seat) => chips.some((each) => each.seat === seat));
  const inPigs = (seat) => `${gain(seat) < 0 ? "−" : "+"}${Math.abs(gain(seat))}`;
  const { en, de } = animal(id).names;
  const close = chips.some((each) => each.close_call && !each.correct);
  const gains = seats.map((seat) => `${playerAt(seat).name}\u00a0${inPigs(seat)}`).join(", ");
  return {
    pictures: [signed(picture(animal(id).picture), "check"), picture(PIGLET)],
    text: { en: `${en}: counted!`, de: `${de}: gezählt!` },
    note: close
      ? { en: `${gains}. A close one costs nothing.`, de: `${gains}. Ein Grenzfall kostet nichts.` }
      : gains,
  };
}

export function animalIgnored({ animal: id, reason }) {
  if (reason === "two-animals") return crowded();
  if (reason === "turn-again") return turnAgain(id);
  const text = {
    "already-scored": {
      en: "We have had this animal. Take another.",
      de: "Dieses Tier hatten wir schon. Nehmt ein anderes.",
    },
    "round-running": { en: "This round goes on.", de: "Diese Runde geht weiter." },
  }[reason];
  return text && { pictures: [signed(picture(animal(id).picture), "270B")], text };
}

export function opened() {
  return {
    pictures: [picture("1F914")],
    text: { en: "What is true of this animal?", de: "Was stimmt für dieses Tier?" },
    note: { en: "Put your chips on the pictures!", de: "Legt eure Chips auf die Bilder!" },
  };
}

export function headStart(view) {
  const waiting = Object.keys(view.waits).filter((seat) => wait(view, seat) > 0);
  if (!waiting.length) return null;
  const who = list(waiting.map(colour));
  return {
    pictures: waiting.map((seat) => signed(chip(seat), "23F3")),
    text: { en: `${who}: wait a moment!`, de: `${who}: noch warten!` },
    note: String(Math.min(...waiting.map((seat) => wait(view, seat)))),
    spoken: null,
  };
}

export function go(seats) {
  const who = list(seats.map(colour));
  return {
    pictures: seats.map((seat) => signed(chip(seat), "1F3C1")),
    text: { en: `${who}: go!`, de: `${who}: los!` },
  };
}

export function turn(view) {
  const player = playerAt(view.turn);
  const passer = view.passed.length > 0 && playerAt(view.passed[view.passed.length - 1]);
  const passed = passer
    ? { en: `${passer.name} passes.\n`, de: `${passer.name} passt.\n` }
    : { en: "", de: "" };
  const [first, note] = howToBegin(view, player);
  return {
    pictures: [passer && signed(face(passer), "skip"), face(player), first],
    text: { en: `${passed.en}Your turn, ${player.name}.`, de: `${passed.de}Du bist dran, ${player.name}.` },
    note,
    seat: view.turn,
  };
}

/** A picture, and what the player must do first, if anything. */
function howToBegin(view, { seat, computer }) {
  if (toLayAgain(view))
    return [
      signed(chip(seat), "23F0"),
      { en: "Lift your chip and put it down again.", de: "Heb deinen Chip an und leg ihn neu hin." },
    ];
  if (live.state.virtual_table && !computer && chosenSeat() !== seat)
    return [
      picture("1F447"),
      { en: "To play here, tap your face first.", de: "Spielst du hier? Tipp zuerst auf dein Gesicht." },
    ];
  return [chip(seat), null];
}

/** Whether the player whose turn it is laid a chip before that turn. */
function toLayAgain({ cards, turn: seat }) {
  return Object.values(cards).some(({ chips }) =>
    chips.some((each) => each.seat === seat && each.status === "early"),
  );
}

export function corrected({ action, trait: id, seat }) {
  const who = called(seat);
  const gone = action === "remove-chip";
  return {
    pictures: [card(id), signed(chip(seat), gone ? "undo" : "270B")],
    text: gone
      ? { en: `${who} no longer holds this card.`, de: `${who} hat diese Karte nicht mehr.` }
      : { en: `${who} gets this card.`, de: `${who} bekommt diese Karte.` },
    note: trait(id).names,
    seat,
  };
}

export function correctionUndone({ trait: id, seat }) {
  const { name } = playerAt(seat);
  if (!id)
    return {
      pictures: [face(playerAt(seat)), picture("undo")],
      text: { en: `${name} is back!`, de: `${name} ist wieder dabei!` },
    };
  return {
    pictures: [card(id), picture("undo")],
    text: { en: "This card is as it was before.", de: "Diese Karte ist wieder wie vorher." },
    note: trait(id).names,
  };
}

export function dropped(seat) {
  const { name } = playerAt(seat);
  return {
    pictures: [face(playerAt(seat)), picture("1F44B")],
    text: { en: `Bye-bye, ${name}!`, de: `Tschüss, ${name}!` },
  };
}

export function reopened() {
  return {
    pictures: [picture("270B")],
    text: { en: "The scoring is taken back.", de: "Die Wertung ist zurückgenommen." },
    note: { en: "Put it right, then end the round.", de: "Stellt alles richtig und beendet dann die Runde." },
  };
}

export function interrupted() {
  return {
    pictures: [picture("1F50C")],
    text: { en: "I am back. Is everybody ready?", de: "Ich bin wieder da. Seid ihr alle bereit?" },
  };
}

/** Who turns the next animal, and what kind of round it will be. */
export function nextAnimal(view) {
  const player = view.turner && playerAt(view.turner);
  const text = player
    ? { en: `${player.name}, turn an animal!`, de: `${player.name}, deck ein Tier auf!` }
    : { en: "Turn an animal!", de: "Deckt ein Tier auf!" };
  return {
    pictures: [player && face(player), picture("/pictures/common/unknown-animal.svg")],
    text,
    note: before(view),
    seat: view.turner,
  };
}

function before(view) {
  const clear = { en: "First take all your chips back.", de: "Nehmt vorher alle Chips zurück." };
  const notes = [specialRound(view), hasStatus(view, "leftover") && clear].filter(Boolean);
  const joined = (code) => notes.map((note) => note[code]).join(" ");
  return notes.length ? { en: joined("en"), de: joined("de") } : null;
}

function specialRound(view) {
  if (view.practice) return { en: "This round is just for practice.", de: "Diese Runde ist nur zum Üben." };
  if (!view.tie_break.length) return null;
  const who = list(view.tie_break.map((seat) => playerAt(seat).name));
  return { en: `A tie-break for ${who}.`, de: `Ein Stechen für ${who}.` };
}

function hasStatus(view, ...statuses) {
  for (const id of Object.keys(view.cards)) {
    const found = view.cards[id].chips.find((each) => statuses.includes(each.status));
    if (found) return { ...found, id };
  }
  return null;
}

/** What stops the round from going on as it should, and so comes before any news. */
export function urgent(view) {
  if (view.crowded) return crowded();
  const silent = Object.keys(view.cards).find((id) => view.cards[id].masked);
  return silent && view.phase === "round" ? masked(silent) : null;
}

/** What is so for as long as the table stays as it is. */
export function standing(view) {
  if (view.phase === "finished") return afterTheGame(view);
  if (view.phase === "waiting") return view.turn_again ? turnAgain(view.turn_again) : nextAnimal(view);
  if (view.reopened) return reopened();
  if (view.interrupted) return interrupted();
  if (view.kept_open.length) return keptOpen(view.kept_open);
  if (view.cleared) return view.countdown ? lastCall() : cleared();
  if (view.chips_on_centre.length) return astray(view.chips_on_centre[0].seat);
  const lost = hasStatus(view, "waiting");
  if (lost) {
    const { race, holder } = view.cards[lost.id];
    if (race && holder !== lost.seat) return raced(race, lost.id, view);
    return chipIgnored(holder === lost.seat ? "own-chip" : "removed", lost.seat, lost.id);
  }
  if (headStart(view)) return headStart(view);
  const idle = hasStatus(view, "early", "spare", "out-of-turn", "removed");
  if (view.turn && (!idle || toLayAgain(view))) return turn(view);
  if (idle) return chipIgnored(idle.status, idle.seat, idle.id);
  return countdown(view) ? lastCall() : opened();
}

function lastCall() {
  return {
    pictures: [picture("23F3")],
    text: { en: "The round is nearly over!", de: "Gleich ist die Runde vorbei!" },
  };
}
