// The devices that have been let in, and the code that lets more in.

import { day } from "../kit/dates.js";
import { fetched } from "../kit/fetched.js";
import { api, button, confirm, h, notice, page, picture, tr } from "../kit/index.js";
import { lock, needsPin, unlock } from "../kit/lock.js";
import { hostNamesCard } from "./host-names.js";
import { invitationCard } from "./invitation.js";

const WAYS = {
  button: (when) => tr("Let in by the button: {when}", { when }),
  pin: (when) => tr("Let in by the PIN: {when}", { when }),
  code: (when) => tr("Let in by the code: {when}", { when }),
};
const WHO = tr("Only these devices, and the table’s own computer, can watch and play.");
const NONE = tr("No device has been let in yet.");

export function devices() {
  const list = fetched();
  const invitation = invitationCard();
  const hostNames = hostNamesCard();

  async function remove(device) {
    const sure = await confirm({
      title: tr("Remove “{name}”?", { name: device.name }),
      text: tr(
        "It is shut out at once. Whoever knows the PIN or the printed code can let it in again, so change those if need be.",
      ),
    });
    if (!sure) return;
    await api("DELETE", `/api/devices/${device.id}`);
    if (device.is_caller) lock();
    else await list.again();
  }

  async function renewCode() {
    const sure = await confirm({
      title: tr("Make a new code?"),
      text: tr("Addresses that you have printed will let nobody in any more. Devices that are in stay in."),
    });
    if (sure) await api("DELETE", "/api/invitation").then(invitation.again);
  }

  return (state) => {
    const arrivals = state.happenings.filter(({ kind }) => kind === "let-in").map(({ n }) => n);
    const found = needsPin() ? null : list.get("/api/devices", arrivals.join());
    return page(
      { title: tr("Devices"), picture: "1F4F2", back: "#/parent" },
      h(
        "div.columns",
        h(
          "div.stack",
          notice({ picture: "1F3E0", text: found && !found.length ? NONE : WHO }),
          needsPin() && button({ icon: "1F511", label: tr("Enter the PIN"), onclick: unlock }),
          (found || []).map((device) => row(device, remove)),
          !needsPin() && hostNames(),
        ),
        invitation.render(button({ icon: "again", label: tr("New code"), onclick: renewCode })),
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
        h("h3", name, " ", device.is_caller && h("span.badge", tr("this one"))),
        h("p.muted", WAYS[way](since)),
        h("p.muted", tr("Last opened: {when}", { when: seen })),
      ),
      button({
        icon: "1F5D1",
        title: tr("Remove {name}", { name }),
        onclick: () => remove(device),
      }),
    ),
  );
}
