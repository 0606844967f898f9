// The ring walk: the screen points at a place, and the parent puts one chip there.

import { benchPad, onBench, readerPlaces } from "../kit/bench.js";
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
  say,
  sound,
  tr,
  trPlural,
} from "../kit/index.js";
import { lease } from "./lease.js";
import { progressBar } from "./progress.js";

const MARKS = { good: "2705", weak: "26A0", dead: "274C" };
const INTRO = tr(
  "Take one chip and put it on each place in turn. So the table learns how its readers are wired, and tests them.",
);
const ASKS = [
  tr("Put the chip on the centre."),
  tr("Now on the top place of the ring."),
  tr("On to the next place, clockwise."),
];
const GO_ON = tr("Go on where the finger points.");
const FROM_THE_START = tr("Begin the walk again?");
const AGAIN = tr("You have been there already.");
const OTHER_CHIP = tr("That is another piece than before. Take the first one again, or go on with this one.");
const NOT_WALKED = tr("Too few places answered. The table has learned nothing from this walk.");

const benchNames = () => ({ first: benchPad(0).names, second: benchPad(1).names });
export const walkTitle = () => (onBench() ? tr("Which reader is which?") : tr("Walk the ring"));
const intro = () =>
  onBench()
    ? tr(
        "Choose one reader for “{first}” and the other for “{second}”, and lay their cards on them. Then show the table with one chip. That tests the readers too.",
        benchNames(),
      )
    : INTRO;
const walked = () =>
  onBench()
    ? tr("The table knows where “{first}” and “{second}” are.", benchNames())
    : tr("The table knows its ring.");
const ask = (position) =>
  onBench()
    ? tr("Put the chip on “{name}”.", { name: benchPad(position).names })
    : ASKS[Math.min(position, 2)];
const allGood = (count) =>
  count === 2 ? tr("Both readers work.") : trPlural("The reader works.", "All {n} readers work.", count);
function placeName(position) {
  if (onBench()) return tr("“{name}”", { name: benchPad(position).names });
  return position ? tr("place {position}", { position }) : tr("the centre");
}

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
        { title: walkTitle(), picture: "1F463", back: "#/setup" },
        h(
          "div.columns.setup-columns.setup-walk",
          h("div.card.stack", side),
          h(
            "div.setup-ring",
            readerPlaces((at) => place(now, running, at)),
          ),
          running && walkButtons(now, start),
        ),
      );
    },
    happen({ kind, position, found, learned }) {
      if (kind === "walk-again") return (sound("refused"), say(AGAIN));
      if (kind === "walk-other-chip") return (sound("refused"), say(OTHER_CHIP));
      if (kind === "walk-done")
        return (sound(learned ? "fanfare" : "wrong"), say(learned ? walked() : NOT_WALKED));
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
  const number = position > 0 && !onBench() && h("span.place-number", position);
  return {
    class: { next, again: running && position === now.again },
    content: found ? picture(MARKS[found]) : next ? picture("1F447") : number,
  };
}

function atRest(state, start) {
  const label = halfDone(state) ? tr("Go on") : tr("Start");
  return [h("p", intro()), button({ icon: "play", label, look: "primary", onclick: () => start(false) })];
}

function walkButton(icon, label, action, disabled) {
  const onclick = () => api("POST", `/api/setup/walk/${action}`);
  return button({ icon, label, look: "small", disabled, onclick });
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
        h("div", walkButton("check", tr("Go on with this one"), "other-chip")),
      ),
  ];
}

function walkButtons(now, start) {
  return h(
    "div.row.centred",
    walkButton("undo", tr("One back"), "undo", !now.places.length),
    // A reader that has just answered another chip must not be blamed.
    walkButton("skip", tr("Nothing happens"), "skip", now.other_chip),
    now.places.length > 1 &&
      button({
        icon: "again",
        label: tr("Start again"),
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
      ? tr("No reader answered. Check the cables, the power and the chip’s sticker.")
      : dead.length > 0 &&
        tr("No answer: {places}. Check the cable and the power there.", { places: list(dead) }),
    weak.length > 0 &&
      tr("Weak: {places}. Move the reader closer to the top and away from metal, or swap it for a spare.", {
        places: list(weak),
      }),
    ...now.cross_talk.map((pair) =>
      tr("These hear each other’s chips: {places}. Move them apart, and away from metal.", {
        places: list(pair.map(placeName)),
      }),
    ),
  ].filter(Boolean);
  return [
    h("h2", now.learned ? walked() : NOT_WALKED),
    faults.length
      ? faults.map((text) => notice({ picture: "26A0", text, look: "warning" }))
      : notice({ picture: "1F389", text: allGood(now.places.length), look: "good" }),
    h(
      "div.row",
      button({ icon: "again", label: onBench() ? tr("Start again") : tr("Walk again"), onclick: start }),
      now.learned && button({ icon: "check", label: tr("Done"), look: "go", href: "#/setup" }),
    ),
  ];
}
