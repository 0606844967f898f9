// The stream of states. A socket can die in sleep and still look open, so only the heartbeat is believed.
// A window to which the table refuses a stream asks for the state once a second instead.

import { Refusal } from "../kit/handlers.js";
import { api } from "../kit/api.js";
import { answersAreHidden, live } from "../kit/live.js";
import { withNameTags } from "../kit/name-tags.js";
import { redraw } from "../kit/redraw.js";
import { request } from "../kit/request.js";
import { catchUp } from "../kit/show.js";
import { keep, recall } from "../kit/storage.js";
import { hush, say } from "../kit/voice.js";
import { hasStarted } from "./start.js";
import { NOT_CONNECTED } from "./troubles.js";

const WATCH_MS = 1000;
const SILENCE_MS = 5000;
const SLEPT_MS = 4000;

/** The same in all windows of this browser, which share six connections. The table leaves them two to spare. */
const BROWSER = recall("browser", crypto.getRandomValues(new Uint32Array(1))[0]);
keep("browser", BROWSER);

let hear = null;
let stream = null;
/** The request that stands in for a stream, until a stream speaks. */
let polling = null;
let signOfLifeMs = 0;
let watchedMs = 0;
/** The last happening heard since connecting. What came before the first state is old, and stays silent. */
let heard = null;
let catalogue = null;
/** A state that has to wait for the catalogue that goes with it. */
let waiting = null;

/** `listener(state, happenings, cues)` gets every state, with the happenings and cues that are new. */
export function connect(listener) {
  hear = listener;
  document.addEventListener("visibilitychange", reopen);
  window.addEventListener("online", reopen);
  window.addEventListener("pageshow", (event) => event.persisted && reopen());
  setInterval(watch, WATCH_MS);
  reopen();
}

function reopen() {
  closeStream();
  heard = polling = null;
  signOfLifeMs = watchedMs = Date.now();
  return document.hidden ? hush() : openStream();
}

function openStream() {
  stream = new EventSource(`/api/events?browser=${BROWSER}`);
  stream.addEventListener("beat", stillAwake);
  stream.addEventListener("state", (event) => {
    polling = null;
    if (stillAwake()) receive(JSON.parse(event.data));
  });
  stream.addEventListener("error", poll);
}

function closeStream() {
  if (stream) stream.close();
  stream = null;
}

/** A stream never says why it has failed. A request does. */
async function poll() {
  closeStream();
  const mine = (polling = request("GET", "/api/state", undefined, { patienceMs: SILENCE_MS }));
  try {
    const state = await mine;
    if (polling === mine && stillAwake()) receive(state);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A parent has removed this device. Loading the page anew also drops all that it knows.
    if (error.code === "not-let-in") location.reload();
    else if (polling === mine) lose();
  }
  if (polling === mine) polling = null;
}

function lose() {
  closeStream();
  heard = polling = null;
  const wasConnected = live.connected;
  // From here on the tablet speaks for itself, since it cannot ask the table to.
  live.connected = false;
  if (wasConnected && hasStarted()) say(NOT_CONNECTED);
  redraw();
}

function watch() {
  if (document.hidden) return;
  if (hasSlept()) return reopen();
  watchedMs = Date.now();
  if (Date.now() - signOfLifeMs > SILENCE_MS) lose();
  if (!stream && !polling) return live.connected ? openStream() : reopen();
}

/** Timers stand still in sleep, and not every tablet says that it has slept. */
function hasSlept() {
  return Math.abs(Date.now() - watchedMs) > SLEPT_MS;
}

/** What piled up in the socket during a sleep is thrown away with it. */
function stillAwake() {
  if (!hasSlept()) {
    signOfLifeMs = Date.now();
    return true;
  }
  reopen();
  return false;
}

function receive(state) {
  const heardAtMs = performance.now();
  const answersAreBack = answersAreHidden() && !(state.game && state.game.in_round);
  if (catalogue === `${state.run} ${state.catalogue}` && !answersAreBack) return show(state, heardAtMs);
  const fetching = waiting !== null;
  waiting = { state, heardAtMs };
  if (!fetching) fetchCatalogue();
}

async function fetchCatalogue() {
  const { state } = waiting;
  try {
    live.games = withNameTags(await api("GET", "/api/games"));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    waiting = null;
    return lose();
  }
  catalogue = `${state.run} ${state.catalogue}`;
  const newest = waiting;
  waiting = null;
  return newest.state === state ? show(state, newest.heardAtMs) : receive(newest.state);
}

/** A Pi has no clock of its own. Where this fails, the next connection tries again. */
function tellDate() {
  api("PUT", "/api/date", { seconds: Date.now() / 1000 }).catch(() => {});
}

function show(state, heardAtMs) {
  if (live.state && live.state.run !== state.run) heard = null;
  if (heard === null) tellDate();
  const fresh = heard === null ? [] : state.happenings.filter((happening) => happening.n > heard);
  const played = heard === null ? Infinity : Math.max(0, ...live.state.show.cues.map((cue) => cue.n));
  heard = Math.max(heard, ...state.happenings.map((happening) => happening.n));
  const wasLost = !live.connected;
  Object.assign(live, { state, heardAtMs, connected: true });
  if (wasLost && hasStarted()) catchUp();
  hear(
    state,
    fresh,
    state.show.cues.filter((cue) => cue.n > played),
  );
}
