// The readers' health, drawn on the ring.

import { button, h, notice, page, picture, ring, t, tr } from "../kit/index.js";

const ALL_WELL = tr("Every reader answers.");

/** Only a parent can mend it, and the table plays on, so the children's screens leave it out. */
export function firmwareNotice({ firmware }) {
  return firmware && notice({ picture: "1F527", text: firmware.message });
}

/** The same holds for readers that time chips only roughly. */
export function timingNotice({ timing }) {
  return timing && notice({ picture: "23F1", text: timing.message });
}

export function readers() {
  return ({ health, readers: count }) => {
    const sick = (position) => health.readers.some((reader) => reader.position === position);
    // A missing node says the same of all its readers.
    const remedies = Array.from(new Set(health.readers.map((reader) => t(reader.message))));
    return page(
      { title: tr("Readers"), picture: "1FA7A", back: "#/parent" },
      h(
        "div.columns",
        h(
          "div.setup-ring",
          ring({ count, place: (position) => ({ content: !sick(position) && picture("2705") }) }),
        ),
        h(
          "div.stack",
          remedies.length
            ? remedies.map((text) => notice({ picture: "1FA79", text, look: "bad" }))
            : notice({ picture: "1F389", text: ALL_WELL, look: "good" }),
          firmwareNotice(health),
          timingNotice(health),
          button({
            icon: "1F463",
            label: tr("Walk the ring"),
            href: "#/setup/walk",
          }),
        ),
      ),
    );
  };
}
