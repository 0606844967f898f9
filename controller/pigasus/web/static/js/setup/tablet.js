// What a page on plain HTTP cannot do for itself, and the address for a second tablet.

import { h, notice, page } from "../kit/index.js";
import { invitationCard } from "../parent/invitation.js";

const TIPS = {
  "1F634": {
    en: "Keep it awake. On an iPad: Settings, Display & Brightness, Auto-Lock, Never. On Android: Settings, Display, Screen timeout.",
    de: "Halte es wach. Auf dem iPad: Einstellungen, Anzeige & Helligkeit, Automatische Sperre, Nie. Bei Android: Einstellungen, Display, Display automatisch ausschalten.",
  },
  "1F512": {
    en: "Keep small fingers in the game. On an iPad: Settings, Accessibility (under General on iOS 12), Guided Access, then click the home or top button three times. On Android: pin the app.",
    de: "Sperre die anderen Apps für kleine Finger. Auf dem iPad: Einstellungen, Bedienungshilfen (bei iOS 12 unter Allgemein), Geführter Zugriff, dann dreimal die Home- oder die obere Taste drücken. Bei Android: die App anpinnen.",
  },
  "1F50A": {
    en: "Switch silent mode off, or the clicks cannot be heard.",
    de: "Schalte den Stummmodus aus, sonst sind die Klicks nicht zu hören.",
  },
};

export function tablet() {
  const invitation = invitationCard();
  const render = () =>
    page(
      {
        title: { en: "Prepare the tablet", de: "Das Tablet vorbereiten" },
        picture: "1F4F1",
        back: "#/setup",
      },
      h(
        "div.columns",
        h(
          "div.stack",
          Object.keys(TIPS).map((source) => notice({ picture: source, text: TIPS[source] })),
        ),
        invitation.render(),
      ),
    );
  return { render };
}
