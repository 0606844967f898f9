// Which screen is open. All but the lobby are fetched when they are first wanted.

import { closeDialogs } from "../kit/dialogs.js";
import { h } from "../kit/dom.js";
import { tr } from "../kit/index.js";
import { holdUnlocked } from "../kit/lock.js";
import { redraw } from "../kit/redraw.js";
import { useStyles } from "../kit/styles.js";
import { button, notice, page } from "../kit/widgets.js";
import * as explore from "../lobby/explore.js";
import * as lobby from "../lobby/index.js";
import { loadGame } from "./game.js";

const SCREENS = {
  explore: async () => explore,
  setup: () => import("../setup/index.js"),
  parent: () => import("../parent/index.js"),
  cards: () => import("../cards/index.js"),
  topics: () => import("../cards/topics.js"),
  history: () => import("../history/index.js"),
  doctor: () => import("../doctor/index.js"),
  backups: () => import("../backups/index.js"),
  wifi: () => import("../wifi/index.js"),
};

const FOR_PARENTS = ["setup", "parent", "cards", "topics", "history", "doctor", "backups", "wifi"];
const WITH_ANSWERS = ["explore", "cards", "topics", "history"];

let wanted = null;
/** Ends the hold with which a parent's screen keeps the tablet unlocked. */
let release = () => {};
let screen = null;
let routedOnce = false;

/** The address that is shown. It stays behind the browser's while a screen asks whether it may be left. */
let shownHash = location.hash;
let asking = false;

function address() {
  if (location.hash !== shownHash && !asking) askToLeave();
  return shownHash.replace(/^#\/?/, "").split("/").filter(Boolean);
}

function askToLeave() {
  const question = screen && screen.beforeLeaving && screen.beforeLeaving();
  asking = Boolean(question);
  if (!question) shownHash = location.hash;
  else
    question.then((leave) => {
      asking = false;
      if (leave) shownHash = location.hash;
      else location.hash = shownHash;
      redraw();
    });
}

/** What follows the screen's name in the address. */
export function path() {
  return address()
    .slice(1)
    .map((part) => {
      try {
        return decodeURIComponent(part);
      } catch (error) {
        return part;
      }
    });
}

/** The screen that the address and the state call for, or null while it is being fetched. */
export function currentScreen(state) {
  if (!routedOnce && !address().length && needsSetUp(state)) location.replace("#/setup");
  routedOnce = true;
  const [name] = address();
  if (Object.keys(SCREENS).includes(name)) return switchTo(name, SCREENS[name]);
  if (state.game)
    return switchTo(`game ${state.game.kind} ${state.game.id}`, () => loadGame(state.game.kind));
  return switchTo("lobby", async () => lobby);
}

function needsSetUp(state) {
  const playable = Object.values(state.playable).includes(true);
  return !state.game && (!playable || !(state.pin_set || state.simulated));
}

function switchTo(key, load) {
  if (wanted === key) return screen;
  if (screen && screen.close) screen.close();
  closeDialogs();
  const releaseLast = release;
  release = FOR_PARENTS.includes(key) ? holdUnlocked() : () => {};
  releaseLast();
  wanted = key;
  screen = null;
  load()
    .then(async (module) => {
      if (module.styles) await useStyles(module.styles);
      return module.default;
    })
    .catch((error) => {
      console.error(error);
      return failedToLoad;
    })
    .then((openScreen) => {
      if (wanted !== key || screen) return;
      screen = Object.assign(openScreen(), { key, showsAnswers: WITH_ANSWERS.includes(key) });
      redraw();
    });
  return null;
}

/** A browser never asks twice for a module that failed to arrive, so only a reload helps. */
function failedToLoad() {
  const text = tr("This page did not arrive from the table.");
  const label = tr("Try again");
  const retry = button({ icon: "again", label, look: "primary", onclick: () => location.reload() });
  return { render: () => page({ title: "Pigasus" }, notice({ picture: "1F50C", text }, h("div", retry))) };
}
