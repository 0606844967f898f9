// Short sounds, made on the spot with Web Audio: nothing to load, and nothing to wait for.

import { keep, recall } from "./storage.js";
import { live } from "./live.js";
import { redraw } from "./redraw.js";
import { seatNumber } from "./seats.js";

// Each note is [semitones from middle C, start in seconds, length in seconds].
const TUNES = {
  click: [[12, 0, 0.09]],
  card: [
    [7, 0, 0.12],
    [12, 0.1, 0.25],
  ],
  right: [
    [12, 0, 0.12],
    [16, 0.08, 0.12],
    [19, 0.16, 0.3],
  ],
  wrong: [
    [-1, 0, 0.2],
    [-5, 0.18, 0.4],
  ],
  refused: [
    [-3, 0, 0.12],
    [-3, 0.16, 0.2],
  ],
  tick: [[19, 0, 0.05]],
  fanfare: [
    [0, 0, 0.2],
    [4, 0.15, 0.2],
    [7, 0.3, 0.2],
    [12, 0.45, 0.3],
    [7, 0.7, 0.15],
    [12, 0.85, 0.8],
    [16, 0.85, 0.8],
  ],
};
/** By a seat's place in its game: the notes of a major chord, and then those between. */
const SEAT_SEMITONES = [0, 4, 7, 12, 2, 9, 14, 16];
const MIDDLE_C_HZ = 261.63;

let context = null;
let muted = recall("muted", false);

/** Whether speech and tunes come from the table's own speaker. Every tablet is then silent. */
export function tableSpeaks() {
  return Boolean(live.state && live.state.speaker && live.state.speaker.speaks);
}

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

/** Plays one of the TUNES, at a seat's own pitch if one is given. */
export function sound(name, seat) {
  playHere(name, seatNumber(seat));
}

/** Plays one of the show's cues on this tablet, unless the table plays it. `pitch` is a seat's number. */
export function playHere(name, pitch = 0) {
  if (tableSpeaks() || muted || !soundWorks()) return;
  const shift = SEAT_SEMITONES[pitch % SEAT_SEMITONES.length];
  TUNES[name].forEach(([semitones, startS, lengthS]) => {
    const at = context.currentTime + startS;
    const note = context.createOscillator();
    const loudness = context.createGain();
    note.type = "triangle";
    note.frequency.value = MIDDLE_C_HZ * 2 ** ((semitones + shift) / 12);
    loudness.gain.setValueAtTime(0.3, at);
    loudness.gain.exponentialRampToValueAtTime(0.001, at + lengthS);
    note.connect(loudness);
    loudness.connect(context.destination);
    note.start(at);
    note.stop(at + lengthS);
  });
}
