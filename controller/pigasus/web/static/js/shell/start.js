// The start screen. A browser allows sound and speech only after a tap, and again after every sleep.

import { button, h, live, redraw, say, tr } from "../kit/index.js";
import { languageButton } from "../kit/language-picker.js";
import { soundWorks, wakeSound } from "../kit/sounds.js";
import { catchUp } from "../kit/show.js";
import { wakeVoice } from "../kit/voice.js";
import { NOT_CONNECTED } from "./troubles.js";

let started = false;
let voiceAwake = false;

export function hasStarted() {
  return started;
}

/** Whether what is said can be heard, as far as a page can tell. */
export function audible() {
  return voiceAwake && soundWorks();
}

export function watchTaps() {
  const wake = () => {
    wakeSound();
    if (!voiceAwake) wakeVoice();
    voiceAwake = true;
    // Not at once: the speaker's own handler must still find what it showed.
    setTimeout(redraw, 0);
  };
  document.addEventListener("click", wake, true);
  document.addEventListener("visibilitychange", () => {
    voiceAwake = false;
    redraw();
  });
  // Focus rings help at a keyboard, and only puzzle a child who has tapped.
  document.addEventListener("keydown", () => document.body.classList.remove("by-touch"), true);
  document.addEventListener("mousedown", () => document.body.classList.add("by-touch"), true);
}

export function startScreen() {
  const start = () => {
    started = true;
    if (live.state.game) catchUp();
    else say(tr("Hello! Who wants to play?"));
  };
  return h(
    "main.start",
    h("img.start-logo", { src: "/pictures/common/logo.svg", alt: "" }),
    h("h1", "Pigasus"),
    live.state
      ? [
          button({
            icon: "play",
            label: tr("Tap to start"),
            look: "primary big",
            onclick: start,
          }),
          languageButton({ withName: true }),
        ]
      : h("p", { role: "status" }, NOT_CONNECTED),
  );
}
