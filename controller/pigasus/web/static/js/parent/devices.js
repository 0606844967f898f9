// The devices that have been let in, and the code that lets more in.

import { day } from "../kit/dates.js";
import { fetched } from "../kit/fetched.js";
import { api, button, confirm, h, notice, page, picture } from "../kit/index.js";
import { lock, needsPin, unlock } from "../kit/lock.js";
import { hostNamesCard } from "./host-names.js";
import { invitationCard } from "./invitation.js";

const WAYS = {
  button: { en: "by the button", de: "mit dem Knopf" },
  pin: { en: "by the PIN", de: "mit der PIN" },
  code: { en: "by the code", de: "mit dem Code" },
};
const WHO = {
  en: "Only these devices, and the table’s own computer, can watch and play.",
  de: "Nur diese Geräte und der Rechner im Tisch können zuschauen und mitspielen.",
};
const NONE = { en: "No device has been let in yet.", de: "Noch ist kein Gerät zugelassen." };

export function devices() {
  const list = fetched();
  const invitation = invitationCard();
  const hostNames = hostNamesCard();

  async function remove(device) {
    const sure = await confirm({
      title: { en: `Remove “${device.name}”?`, de: `„${device.name}“ entfernen?` },
      text: {
        en: "It is shut out at once. Whoever knows the PIN or the printed code can let it in again, so change those if need be.",
        de: "Es ist sofort draußen. Wer die PIN oder den gedruckten Code kennt, kann es wieder hereinlassen. Ändere sie also, wenn nötig.",
      },
    });
    if (!sure) return;
    await api("DELETE", `/api/devices/${device.id}`);
    if (device.is_caller) lock();
    else await list.again();
  }

  async function renewCode() {
    const sure = await confirm({
      title: { en: "Make a new code?", de: "Einen neuen Code erzeugen?" },
      text: {
        en: "Addresses that you have printed will let nobody in any more. Devices that are in stay in.",
        de: "Schon gedruckte Adressen lassen dann niemanden mehr herein. Zugelassene Geräte bleiben zugelassen.",
      },
    });
    if (sure) await api("DELETE", "/api/invitation").then(invitation.again);
  }

  return (state) => {
    const arrivals = state.happenings.filter(({ kind }) => kind === "let-in").map(({ n }) => n);
    const found = needsPin() ? null : list.get("/api/devices", arrivals.join());
    return page(
      { title: { en: "Devices", de: "Geräte" }, picture: "1F4F2", back: "#/parent" },
      h(
        "div.columns",
        h(
          "div.stack",
          notice({ picture: "1F3E0", text: found && !found.length ? NONE : WHO }),
          needsPin() &&
            button({ icon: "1F511", label: { en: "Enter the PIN", de: "PIN eingeben" }, onclick: unlock }),
          (found || []).map((device) => row(device, remove)),
          !needsPin() && hostNames(),
        ),
        invitation.render(
          button({ icon: "again", label: { en: "New code", de: "Neuer Code" }, onclick: renewCode }),
        ),
      ),
    );
  };
}

function row(device, remove) {
  const { name, way } = device;
  const [since, seen] = [day(device.let_in_at), day(device.seen_at)];
  return h(
    "div.card",
    { key: device.id },
    h(
      "div.row",
      picture("1F4F1"),
      h(
        "div.grow",
        h("h3", name, " ", device.is_caller && h("span.badge", { en: "this one", de: "dieses hier" })),
        h("p.muted", { en: `Let in ${WAYS[way].en}: ${since}`, de: `Zugelassen ${WAYS[way].de}: ${since}` }),
        h("p.muted", { en: `Last opened: ${seen}`, de: `Zuletzt geöffnet: ${seen}` }),
      ),
      button({
        icon: "1F5D1",
        title: { en: `Remove ${name}`, de: `${name} entfernen` },
        onclick: () => remove(device),
      }),
    ),
  );
}
