// The bar along the top of every screen.

import { button, h, picture, sound, toast, tr } from "../kit/index.js";
import { languageButton } from "../kit/language-picker.js";
import { isMuted, mute } from "../kit/sounds.js";
import { tableSpeaks } from "../kit/table-speaker.js";
import { hush } from "../kit/voice.js";
import { lockButton } from "./locking.js";
import { audible } from "./start.js";

// A page cannot tell that a tablet is in silent mode.
const SOUND_ON = tr("The sound is on. If you hear nothing, take the tablet out of silent mode.");

/** A screen's `bar(state)` adds buttons of its own. */
export function topBar(state, screen) {
  return h(
    "header.bar",
    h(
      "a.brand",
      { href: "#/", "aria-label": "Pigasus" },
      picture("/pictures/common/logo.svg"),
      h("span", "Pigasus"),
    ),
    lockButton(),
    screen && screen.bar && screen.bar(state),
    tableSpeaks() ? tableSpeaker() : speaker(),
    languageButton(),
    button({ icon: "2699", title: tr("For parents"), look: "quiet", href: "#/parent" }),
  );
}

function tableSpeaker() {
  const onclick = () => toast(tr("The table speaks. A parent can change that under “Sound”."), "1F4E2");
  return button({ icon: "1F4E2", title: tr("The table speaks"), look: "quiet", onclick });
}

function speaker() {
  const on = audible() && !isMuted();
  // The tap itself wakes a sound that died in sleep, so what counts is what the button showed.
  const onclick = () => {
    mute(on);
    if (on) return hush();
    sound("card");
    return toast(SOUND_ON, "1F50A");
  };
  const title = on ? tr("Switch the sound off") : tr("Switch the sound on");
  return button({ icon: on ? "1F50A" : "1F507", title, look: on || isMuted() ? "quiet" : "asleep", onclick });
}
