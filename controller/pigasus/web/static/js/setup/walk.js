// The ring walk: the screen points at a place, and the parent puts one chip there.

import {
  api,
  button,
  complain,
  confirm,
  h,
  list,
  live,
  notice,
  page,
  picture,
  ring,
  say,
  sound,
} from "../kit/index.js";
import { lease } from "./lease.js";
import { progressBar } from "./progress.js";

const MARKS = { good: "2705", weak: "26A0", dead: "274C" };
const INTRO = {
  en: "Take one chip and put it on each place in turn. So the table learns how its readers are wired, and tests them.",
  de: "Nimm einen Chip und leg ihn der Reihe nach auf jeden Platz. So lernt der Tisch, wie seine Leser angeschlossen sind, und prüft sie.",
};
const ASKS = [
  { en: "Put the chip on the centre.", de: "Leg den Chip in die Mitte." },
  { en: "Now on the top place of the ring.", de: "Jetzt auf den obersten Platz im Kreis." },
  { en: "On to the next place, clockwise.", de: "Weiter zum nächsten Platz, im Uhrzeigersinn." },
];
const ASK_OTHER = { en: "Now on the other place.", de: "Jetzt auf den anderen Platz." };
const GO_ON = { en: "Go on where the finger points.", de: "Mach da weiter, wo der Finger hinzeigt." };
const FROM_THE_START = { en: "Begin the walk again?", de: "Noch einmal von vorn anfangen?" };
const AGAIN = { en: "You have been there already.", de: "Da warst du schon." };
const OTHER_CHIP = {
  en: "That is another piece than before. Take the first one again, or go on with this one.",
  de: "Das ist ein anderes Teil als eben. Nimm wieder das erste, oder mach mit diesem weiter.",
};
const NOT_WALKED = {
  en: "Too few places answered. The table has learned nothing from this walk.",
  de: "Zu wenige Plätze haben geantwortet. Der Tisch hat aus diesem Rundgang nichts gelernt.",
};
const WALKED = { en: "The table knows its ring.", de: "Der Tisch kennt jetzt seinen Kreis." };

const ask = (position) => (position && live.state.readers === 2 ? ASK_OTHER : ASKS[Math.min(position, 2)]);
const allGood = (count) =>
  [
    { en: "The reader works.", de: "Der Leser funktioniert." },
    { en: "Both readers work.", de: "Beide Leser funktionieren." },
  ][count - 1] || { en: `All ${count} readers work.`, de: `Alle ${count} Leser funktionieren.` };
const placeName = (position) =>
  position ? { en: `place ${position}`, de: `Platz ${position}` } : { en: "the centre", de: "Mitte" };

export function walk() {
  const loan = lease();
  const start = async (anew) => {
    const position = anew || !halfDone(live.state) ? 0 : live.state.walk.places.length;
    await loan.begin("walk", { anew });
    say(position > 1 ? GO_ON : ask(position));
  };
  if (halfDone(live.state) && !live.state.setup && !live.state.game) start(false).catch(complain);
  return {
    usesReaders: true,
    render(state) {
      const now = state.walk;
      const running = state.setup === "walk";
      const side = running
        ? underWay(now)
        : now && now.done
          ? findings(now, () => start(true))
          : atRest(state, start);
      return page(
        { title: { en: "Walk the ring", de: "Den Kreis ablaufen" }, picture: "1F463", back: "#/setup" },
        h(
          "div.columns.setup-columns.setup-walk",
          h("div.card.stack", side),
          h("div.setup-ring", ring({ count: state.readers, place: (at) => place(now, running, at) })),
          running && walkButtons(now, start),
        ),
      );
    },
    happen({ kind, position, found, learned }) {
      if (kind === "walk-again") return (sound("refused"), say(AGAIN));
      if (kind === "walk-other-chip") return (sound("refused"), say(OTHER_CHIP));
      if (kind === "walk-done")
        return (sound(learned ? "fanfare" : "wrong"), say(learned ? WALKED : NOT_WALKED));
      if (kind !== "walked") return null;
      sound(found ? "right" : "wrong");
      // Further on, each step is like the last, and the sound says enough.
      return position < 2 && position + 1 < live.state.readers && say(ask(position + 1));
    },
    close: loan.end,
  };
}

function halfDone({ walk: now }) {
  return Boolean(now) && !now.done && now.places.length > 0;
}

function place(now, running, position) {
  const found = now && now.places[position];
  const next = running && position === now.places.length;
  const number = position > 0 && h("span.place-number", position);
  return {
    class: { next, again: running && position === now.again },
    content: found ? picture(MARKS[found]) : next ? picture("1F447") : number,
  };
}

function atRest(state, start) {
  const label = halfDone(state) ? { en: "Go on", de: "Weitermachen" } : { en: "Start", de: "Anfangen" };
  return [h("p", INTRO), button({ icon: "play", label, look: "primary", onclick: () => start(false) })];
}

function walkButton(icon, en, de, action, disabled) {
  const onclick = () => api("POST", `/api/setup/walk/${action}`);
  return button({ icon, label: { en, de }, look: "small", disabled, onclick });
}

function underWay(now) {
  const position = now.places.length;
  return [
    h("h2", { role: "status" }, ask(position)),
    progressBar(position, live.state.readers),
    now.again !== null && notice({ picture: "270B", text: AGAIN, look: "warning" }),
    now.other_chip &&
      notice(
        { picture: "270B", text: OTHER_CHIP, look: "warning" },
        h("div", walkButton("check", "Go on with this one", "Mit diesem weiter", "other-chip")),
      ),
  ];
}

function walkButtons(now, start) {
  return h(
    "div.row.centred",
    walkButton("undo", "One back", "Einen zurück", "undo", !now.places.length),
    // A reader that has just answered another chip must not be blamed.
    walkButton("skip", "Nothing happens", "Nichts passiert", "skip", now.other_chip),
    now.places.length > 1 &&
      button({
        icon: "again",
        label: { en: "Start again", de: "Von vorn" },
        look: "small",
        onclick: async () => (await confirm({ title: FROM_THE_START })) && start(true),
      }),
  );
}

function findings(now, start) {
  const named = (mark) => now.places.map((found, at) => found === mark && placeName(at)).filter(Boolean);
  const [dead, weak] = [named("dead"), named("weak")];
  const faults = [
    dead.length === now.places.length
      ? {
          en: "No reader answered. Check the cables, the power and the chip’s sticker.",
          de: "Kein Leser hat geantwortet. Prüfe Kabel, Strom und den Aufkleber auf dem Chip.",
        }
      : dead.length > 0 && {
          en: `No answer: ${list(dead)}. Check the cable and the power there.`,
          de: `Keine Antwort: ${list(dead)}. Prüfe dort Kabel und Strom.`,
        },
    weak.length > 0 && {
      en: `Weak: ${list(weak)}. Move the reader closer to the top and away from metal, or swap it for a spare.`,
      de: `Schwach: ${list(weak)}. Bring den Leser näher an die Platte und weg von Metall, oder tausche ihn aus.`,
    },
    ...now.cross_talk.map((pair) => ({
      en: `These hear each other’s chips: ${list(pair.map(placeName))}. Move them apart, and away from metal.`,
      de: `Diese hören die Chips des anderen: ${list(pair.map(placeName))}. Rück sie auseinander und weg von Metall.`,
    })),
  ].filter(Boolean);
  return [
    h("h2", now.learned ? WALKED : NOT_WALKED),
    faults.length
      ? faults.map((text) => notice({ picture: "26A0", text, look: "warning" }))
      : notice({ picture: "1F389", text: allGood(now.places.length), look: "good" }),
    h(
      "div.row",
      button({ icon: "again", label: { en: "Walk again", de: "Noch einmal" }, onclick: start }),
      now.learned &&
        button({ icon: "check", label: { en: "Done", de: "Fertig" }, look: "go", href: "#/setup" }),
    ),
  ];
}
