// The parent's page: the way to everything that is not play. The server checks the PIN on each change.

import { lastDownload } from "../backups/downloaded.js";
import { h, page, picture, tile, tr } from "../kit/index.js";
import { devices } from "./devices.js";
import { brokerNotice, mqttSettings } from "./mqtt.js";
import { paper } from "./paper.js";
import { players } from "./players.js";
import { firmwareNotice, timingNotice } from "./readers.js";
import { soundSettings, speakerNotice } from "./sound.js";
import { timings } from "./timings.js";

const PARTS = { devices, mqtt: mqttSettings, paper, players, sound: soundSettings, timings };

export default function open() {
  let name = null;
  let part = null;
  return {
    render(state, [wanted, ...rest]) {
      if (wanted !== name)
        [name, part] = [wanted, Object.keys(PARTS).includes(wanted) ? PARTS[wanted]() : menu];
      return part(state, rest);
    },
  };
}

function menu(state) {
  const to = (path, picture, label) => tile({ href: `#/${path}`, picture, label });
  return page(
    { title: tr("For parents"), picture: "2699" },
    firmwareNotice(state.health),
    timingNotice(state.health),
    speakerNotice(state.speaker),
    brokerNotice(state.mqtt),
    h(
      "div.tiles.menu",
      to("setup", "1F6E0", tr("Set up the table")),
      to("setup/replace", "1F50D", tr("Replace a lost piece")),
      to("parent/players", "1F9D2", tr("Players")),
      to("cards", "1F992", tr("Our animals")),
      to("topics", "1F5C2", tr("Topics")),
      to("history", "1F4D6", tr("History")),
      to("parent/paper", "1F5A8", tr("Print")),
      to("parent/timings", "23F1", tr("Timings")),
      to("doctor", "1FA7A", tr("Doctor")),
      to("backups", "1F4BE", tr("Backups")),
      to("parent/devices", "1F4F2", tr("Devices")),
      to("wifi", "1F6DC", tr("Wi-Fi")),
      to("parent/sound", "1F50A", tr("Sound")),
      to("parent/mqtt", "1F3E0", tr("Smart home")),
    ),
    h("p", picture("1F4BE"), " ", lastDownload(state)),
    h("p.muted", `Pigasus ${state.release}`),
    h(
      "p.muted",
      tr("Faces and icons: OpenMoji (openmoji.org), CC BY-SA 4.0. Typeface: Fredoka (SIL OFL 1.1)."),
    ),
  );
}
