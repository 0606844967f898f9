// Speech. A browser may never report that a sentence has ended, so nothing ever waits for one.

import { gameOf, live } from "./live.js";
import { isMuted } from "./sounds.js";
import { askTable, tableSpeaks } from "./table-speaker.js";
import { language, t } from "./words.js";

const REGIONS = { en: "en-GB", de: "de-DE", fr: "fr-FR" };
// Apple lists robots and cartoon characters among its voices.
const JOKE_VOICES = /eloquence|speech\.synthesis/i;
const MS_PER_LETTER = 75;
const LONGEST_BACKLOG_MS = 6000;
/** What the table takes in one sentence. */
const MOST_LETTERS = 400;

const speech = window.speechSynthesis;
let quietAtMs = 0;

/** Says one of the show's cues on this tablet, unless the table says it. */
export function sayHere(text, { after = false } = {}) {
  if (!tableSpeaks()) utter(text, after);
}

/**
 * Says a text on whichever speaks, table or tablet: at once, or with `after` once the one before is over.
 * While secret hands are on screen, the table says only what is marked `forAll`.
 */
export function say(text, { after = false, forAll = false } = {}) {
  if (!tableSpeaks()) return utter(text, after);
  const words = Array.from(t(text)).slice(0, MOST_LETTERS).join("");
  if (forAll || !holdsSecrets()) askTable("sentences", { words, language: language(), after });
}

/** While hands are on screen, any of a screen's sentences may be about a card that only its player knows. */
function holdsSecrets() {
  const { game, virtual_table: table } = live.state;
  return Boolean(game && table) && !game.finished && gameOf(game.kind).has_secret_hands;
}

function utter(text, after) {
  if (!speech || isMuted() || document.hidden) return;
  const now = performance.now();
  if (!after || quietAtMs - now > LONGEST_BACKLOG_MS) hush();
  const words = t(text);
  const sentence = new SpeechSynthesisUtterance(words);
  const voice = bestVoice();
  sentence.lang = voice ? voice.lang.replace("_", "-") : REGIONS[language()] || language();
  if (voice) sentence.voice = voice;
  quietAtMs = Math.max(quietAtMs, now) + words.length * MS_PER_LETTER;
  speech.speak(sentence);
}

/** Only this tablet. It cannot cut the table off. */
export function hush() {
  quietAtMs = 0;
  if (speech && (speech.speaking || speech.pending)) speech.cancel();
}

/** Works only inside a real tap. It also clears a queue that has stuck in sleep. */
export function wakeVoice() {
  if (!speech) return;
  hush();
  speech.resume();
  speech.speak(new SpeechSynthesisUtterance(""));
}

/** A voice on the tablet itself comes first: the table may have no internet. */
function bestVoice() {
  const worth = (voice) =>
    8 * voice.localService -
    4 * JOKE_VOICES.test(voice.voiceURI) +
    2 * voice.default +
    (voice.lang === REGIONS[language()]);
  return speech
    .getVoices()
    .filter((voice) => voice.lang.toLowerCase().startsWith(language()))
    .reduce((best, voice) => (best && worth(best) >= worth(voice) ? best : voice), null);
}
