// The parent's page: the way to everything that is not play. The server checks the PIN on each change.

import { lastDownload } from "../backups/downloaded.js";
import { h, page, picture, tile } from "../kit/index.js";
import { devices } from "./devices.js";
import { paper } from "./paper.js";
import { players } from "./players.js";
import { firmwareNotice, readers, timingNotice } from "./readers.js";
import { timings } from "./timings.js";

const PARTS = { devices, paper, players, readers, timings };

export default function open() {
  let name = null;
  let part = null;
  return {
    render(state, [wanted]) {
      if (wanted !== name)
        [name, part] = [wanted, Object.keys(PARTS).includes(wanted) ? PARTS[wanted]() : menu];
      return part(state);
    },
  };
}

function menu(state) {
  const to = (path, picture, en, de) => tile({ href: `#/${path}`, picture, label: { en, de } });
  return page(
    { title: { en: "For parents", de: "Für Eltern" }, picture: "2699" },
    firmwareNotice(state.health),
    timingNotice(state.health),
    h(
      "div.tiles.menu",
      to("setup", "1F6E0", "Set up the table", "Den Tisch einrichten"),
      to("setup/replace", "1F50D", "Replace a lost piece", "Verlorenes ersetzen"),
      to("parent/players", "1F9D2", "Players", "Wer mitspielt"),
      to("cards", "1F992", "Our animals", "Unsere Tiere"),
      to("history", "1F4D6", "History", "Rückblick"),
      to("parent/paper", "1F5A8", "Print", "Drucken"),
      to("parent/timings", "23F1", "Timings", "Zeiten"),
      to("parent/readers", "1FA7A", "Readers", "Leser"),
      to("backups", "1F4BE", "Backups", "Sicherungen"),
      to("parent/devices", "1F4F2", "Devices", "Geräte"),
    ),
    h("p", picture("1F4BE"), " ", lastDownload(state)),
    h("p.muted", `Pigasus ${state.release}`),
    h("p.muted", {
      en: "Faces and icons: OpenMoji (openmoji.org), CC BY-SA 4.0. Typeface: Fredoka (SIL OFL 1.1).",
      de: "Gesichter und Symbole: OpenMoji (openmoji.org), CC BY-SA 4.0. Schrift: Fredoka (SIL OFL 1.1).",
    }),
  );
}
