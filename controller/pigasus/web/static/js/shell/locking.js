// What the shell shows of the parent's lock: its button, its time-out, and the cover over a round's answers.

import { button, h, live, picture, tr, unlock } from "../kit/index.js";
import { holdUnlocked, isUnlocked, lock, needsPin } from "../kit/lock.js";

const IDLE_MS = 300000;
const LOOK_MS = 1000;
const COVERED = tr("A round is being played. The answers are back when it is over.");

/** Ends the hold of a parent who has lifted the cover. */
let releaseCover = () => {};

/** Locks a tablet that nobody has touched for a while. In the set-up, hands are busy at the table. */
export function lockWhenIdle() {
  let touchedMs = Date.now();
  const look = () => {
    if (Math.abs(Date.now() - touchedMs) > IDLE_MS) lock();
    if (!isUnlocked() || live.state.setup) touchedMs = Date.now();
  };
  const touch = () => {
    look();
    touchedMs = Date.now();
  };
  ["click", "keydown"].forEach((type) => document.addEventListener(type, touch, true));
  setInterval(look, LOOK_MS);
}

export function lockButton() {
  const onclick = () => {
    lock();
    location.hash = "#/";
  };
  const label = tr("Lock again");
  return isUnlocked() && button({ icon: "1F513", label, look: "small unlocked", key: "lock", onclick });
}

/** What to draw in place of a screen that would give answers away, or null where it may be seen. */
export function answersCover(state, screen) {
  const secret = Boolean(screen && screen.showsAnswers && state.game && state.game.in_round);
  if (!secret) releaseCover();
  if (!secret || !needsPin()) return null;
  const lift = () => {
    releaseCover();
    releaseCover = holdUnlocked();
    return unlock();
  };
  return h(
    "div.answers-cover",
    picture("1F648"),
    h("h1", tr("No peeking!")),
    h("p", COVERED),
    h(
      "div.row.centred",
      button({
        icon: "play",
        label: tr("Back to the game"),
        look: "go",
        href: "#/",
      }),
      button({ icon: "1F511", label: tr("Parent’s PIN"), onclick: lift }),
    ),
  );
}
