// Short tunes, made on the spot with Web Audio, or else by the table's speaker.

import { keep, recall } from "./storage.js";
import { redraw } from "./redraw.js";
import { request } from "./request.js";
import { seatNumber } from "./seats.js";
import { askTable, tableSpeaks } from "./table-speaker.js";

/** show/tunes.json, which the table's speaker plays too. */
let book = null;
let context = null;
let muted = recall("muted", false);

export function isMuted() {
  return muted;
}

export function mute(value) {
  muted = value;
  keep("muted", value);
}

export function soundWorks() {
  return Boolean(context) && context.state === "running";
}

/** Works only inside a real tap, the first time and again after the tablet has slept. */
export function wakeSound() {
  if (!book) fetchBook();
  const Context = window.webkitAudioContext || window.AudioContext; // eslint-disable-line compat/compat
  if (!Context || soundWorks()) return;
  // On iOS a context that was interrupted may never resume, so it is replaced.
  if (context && context.state !== "closed") context.close();
  context = new Context();
  context.onstatechange = redraw;
  const silence = context.createBufferSource();
  silence.buffer = context.createBuffer(1, 1, context.sampleRate);
  silence.connect(context.destination);
  silence.start(0);
}

/** Where this fails, the next tap tries again. */
function fetchBook() {
  request("GET", "/api/speaker/tunes").then(
    (reply) => (book = reply),
    () => {},
  );
}

/** Plays a tune on whichever speaks, table or tablet, at a seat's own pitch if one is given. */
export function sound(name, seat) {
  if (tableSpeaks()) askTable("tunes", { tune: name, pitch: seatNumber(seat) });
  else playHere(name, seatNumber(seat));
}

/** Plays one of the show's cues on this tablet, unless the table plays it. `pitch` is a seat's number. */
export function playHere(name, pitch = 0) {
  if (tableSpeaks() || muted || !soundWorks() || !book) return;
  const shift = book.pitches[pitch % book.pitches.length];
  book.tunes[name].forEach(([semitones, startS, lengthS]) => {
    const at = context.currentTime + startS;
    const note = context.createOscillator();
    const loudness = context.createGain();
    note.type = "triangle";
    note.frequency.value = book.middle_c_hz * 2 ** ((semitones + shift) / 12);
    loudness.gain.setValueAtTime(book.loud, at);
    loudness.gain.exponentialRampToValueAtTime(book.faded, at + lengthS);
    note.connect(loudness);
    loudness.connect(context.destination);
    note.start(at);
    note.stop(at + lengthS);
  });
}
