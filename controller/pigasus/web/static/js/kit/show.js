// The show, as the table sends it in `state.show`. The table times every cue, so the page keeps no clock.

import { h } from "./dom.js";
import { gameOf, live, pieceOf, playerAt } from "./live.js";
import { NO_PICTURE } from "./name-tags.js";
import { face, picture, seatShape } from "./pictures.js";
import { playHere } from "./sounds.js";
import { hush, sayHere } from "./voice.js";
import { t } from "./words.js";

/** Of several sentences that reach a slow tablet together, only the last is still worth saying. */
export function playCues(cues) {
  const last = cues.filter((cue) => cue.say).pop();
  if (cues.some((cue) => cue.interrupts)) hush();
  cues.forEach(({ sound }) => sound && playHere(sound.tune, sound.pitch));
  if (last) sayHere(last.say, { after: true });
}

/** For a tablet that has missed the cues so far: says how the game stands, unless the table speaks. */
export function catchUp() {
  const { game, show } = live.state;
  if (!game || game.finished) return;
  const message = show.notice || show.message || show.for_seats[game.view.turn];
  if (message) sayHere(wordsOf(message));
}

/** A message as one text, to say it again. */
export function wordsOf({ text, note }) {
  return [text, note].filter(Boolean).map(t).join(" ").replace("\n", " ");
}

/** One of a message's pictures, without its badge. */
export function pictureOf({ name, of }) {
  if (of === "face") return face(playerAt(name));
  if (of === "shape") return seatShape(name);
  // The next game's topic can arrive a moment before its state.
  if (of === "pad")
    return picture((gameOf(live.state.game.kind).pads[name] || { picture: NO_PICTURE }).picture);
  return picture(of === "piece" ? pieceOf(name).picture : name);
}

/** The light at a position. A real table has its own, so only the demo's is drawn. */
export function lightAt(position) {
  const light = live.state.simulated && live.state.show.lights[position];
  return (
    light &&
    h("span.light", {
      key: `light ${light.rhythm}`,
      "data-rhythm": light.rhythm,
      style: { "--light": light.colour },
    })
  );
}
