// Whether the table or the tablet speaks, and how loudly the table does.

import { api, button, h, language, notice, page, say, sound, stepper, tile, tr } from "../kit/index.js";
import { isMuted, mute } from "../kit/sounds.js";

const LOUDEST = 10;
const SAMPLE = tr("Hello! This is how I sound. Who wants to play?");

/** By `state.speaker.status`: a picture, a look and the words. */
const STATUSES = {
  speaks: ["1F50A", "good", tr("The table speaks, and every tablet is silent.")],
  tablet: ["1F4F1", "good", tr("The tablet speaks, and the table is silent.")],
  starting: ["23F3", "", tr("The table is looking for its speaker.")],
  socket: [
    "1F3A7",
    "",
    tr(
      "The tablet speaks, because the table has no USB speaker. If a speaker is in its headphone or HDMI socket, choose the table.",
    ),
  ],
  "no-device": [
    "1F50C",
    "warning",
    tr("The table finds no speaker, so the tablet speaks. Plug a USB speaker into the table’s computer."),
  ],
  "no-programs": [
    "1F6E0",
    "warning",
    tr("The table lacks alsa-utils or espeak-ng, so the tablet speaks. Run the installer again to get them."),
  ],
  failed: [
    "1F6E0",
    "warning",
    tr("The table’s voice has stopped and is starting again. The tablet speaks meanwhile."),
  ],
  off: ["1F507", "", tr("The table was started with its speaker switched off, so the tablet speaks.")],
};
const NATURAL = tr("The table has a natural voice for this language.");
const SIMPLE = tr(
  "The table has a simple voice for this language. The installer’s --voice adds a natural one.",
);

/** For the menu: a parent wants the table to speak, and it cannot. */
export function speakerNotice({ chosen, status }) {
  const [, look] = STATUSES[status];
  return chosen === "table" && look === "warning" && statusNotice(status);
}

export function soundSettings() {
  const save = (body) => api("PUT", "/api/speaker", body);
  const tryIt = () => {
    if (isMuted()) mute(false);
    sound("card");
    say(SAMPLE, { forAll: true });
  };

  return ({ speaker }) => {
    const { speaks, status, chosen, volume, natural } = speaker;
    const shown = chosen || (speaks ? "table" : "tablet");
    const option = (who, picture, label, note) =>
      tile({ picture, label, note, chosen: who === shown, onclick: () => save({ who }) });
    return page(
      { title: tr("Sound"), picture: "1F50A", back: "#/parent" },
      h(
        "div.columns",
        h(
          "div.stack",
          h(
            "div.tiles",
            option("table", "1F4E2", tr("The table speaks"), tr("Children need no screen")),
            option("tablet", "1F4F1", tr("The tablet speaks"), tr("With its own voice")),
          ),
          h("div", { role: "status" }, statusNotice(status)),
        ),
        h(
          "div.card.stack",
          speaks &&
            stepper({
              label: tr("Volume"),
              icon: "1F50A",
              value: volume,
              least: 1,
              most: LOUDEST,
              onchange: (wanted) => save({ volume: wanted }).then(() => sound("card")),
            }),
          button({ icon: "play", label: tr("Try it"), look: "primary", onclick: tryIt }),
          speaks && h("p.muted", natural.includes(language()) ? NATURAL : SIMPLE),
          h(
            "p.muted",
            speaks
              ? tr("If you hear nothing, check the speaker’s plug and its own switch, or choose the tablet.")
              : tr("The tablet’s own buttons set its volume."),
          ),
        ),
      ),
    );
  };
}

function statusNotice(status) {
  const [picture, look, text] = STATUSES[status];
  return notice({ picture, look, text });
}
