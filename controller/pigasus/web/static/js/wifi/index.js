// The table's Wi-Fi: where it is now, the networks that it can join, and its own hotspot.

import { fetched } from "../kit/fetched.js";
import { api, button, confirm, h, language, notice, openInTab, page, picture, tr } from "../kit/index.js";
import { needsPin, unlock } from "../kit/lock.js";
import { attemptWatch } from "./attempt.js";
import { askToJoin } from "./joining.js";

export const styles = "/static/js/wifi/wifi.css";

const NO_RADIO = {
  unmanaged: tr("Only an installed table with NetworkManager can choose its Wi-Fi here."),
  missing: tr("This table has no Wi-Fi. Use a network cable, or plug in a Wi-Fi adapter."),
  off: tr(
    "The table’s Wi-Fi is switched off, as it is until the Pi knows its country. Run the installer again: it says what to do.",
  ),
};

export default function open() {
  const status = fetched();
  const inReach = fetched();
  const attempt = attemptWatch();

  async function join(network, found) {
    const begun = await askToJoin(network, found);
    if (begun) attempt.follow(begun);
  }

  async function forget(name) {
    const sure = await confirm({
      title: tr("Forget “{name}”?", { name }),
      text: tr("The table will not join it again until you give its password."),
    });
    if (sure) await api("POST", "/api/wifi/forget", { name }).then(status.again);
  }

  function networksCard(found) {
    const heard = inReach.get("/api/wifi/networks", attempt.stamp());
    const away = found.known.filter((name) => !(heard || []).some((network) => network.name === name));
    const row = (network) => networkRow(network, found, () => join(network, found), forget);
    return h(
      "div.card.stack.tight",
      h(
        "div.row",
        h("h2.grow", tr("Choose a network")),
        button({ icon: "again", title: tr("Look again"), onclick: inReach.again }),
      ),
      !heard && !inReach.failed && h("p.muted", tr("Looking for networks …")),
      heard && !heard.length && h("p.muted", tr("The table hears no network. You can type its name.")),
      heard && [...heard, ...away.map((name) => ({ name, needs: "password" }))].map(row),
      button({ icon: "plus", label: tr("Another or a hidden network"), onclick: () => join(null, found) }),
    );
  }

  function content() {
    if (attempt.isUnderWay()) return attempt.wayBack();
    if (needsPin()) return button({ icon: "1F511", label: tr("Enter the PIN"), onclick: unlock });
    const found = status.get("/api/wifi", attempt.stamp());
    if (!found) return status.trouble();
    if (found.radio !== "on") return notice({ picture: "1F50C", text: NO_RADIO[found.radio] });
    const failure = attempt.failure(found);
    if (attempt.isUnderWay()) return attempt.wayBack();
    return [
      failure,
      whereItIs(found),
      h("div.columns", networksCard(found), found.hotspot && hotspotCard(found.hotspot)),
    ];
  }

  return {
    close: attempt.close,
    expectsSilence: attempt.isUnderWay,
    render: () => page({ title: tr("Wi-Fi"), picture: "1F6DC", back: "#/parent" }, content()),
  };
}

function whereItIs({ joined, hotspot }) {
  if (joined !== null)
    return notice({
      picture: "1F3E0",
      look: "good",
      text: tr("The table is on “{name}”.", { name: joined }),
    });
  const text =
    hotspot && hotspot.is_open ? tr("The table is on its own hotspot.") : tr("The table is on no Wi-Fi.");
  return notice({ picture: "1F4E1", text });
}

function networkRow({ name, needs, signal_percent: signal }, { joined, known }, onclick, forget) {
  const [isJoined, isKnown] = [name === joined, known.includes(name)];
  const note =
    (isJoined && tr("The table is on it")) ||
    (isKnown && tr("The table knows it")) ||
    (needs === "nothing" && tr("Needs no password")) ||
    (needs === "unsupported" && tr("The table cannot join this kind"));
  const bar = (least) => h("i", { class: { lit: signal > least } });
  return h(
    "div.network",
    { key: name },
    h(
      "button.network-choice",
      { type: "button", disabled: isKnown ? isJoined : needs === "unsupported", onclick },
      h("span.signal", { "aria-hidden": true }, [0, 30, 55, 80].map(bar)),
      h("span.grow", h("strong", name), note && h("span.muted", note)),
      isJoined ? picture("2705") : needs !== "nothing" && picture("1F512"),
    ),
    isKnown &&
      !isJoined &&
      button({ icon: "1F5D1", title: tr("Forget “{name}”?", { name }), onclick: () => forget(name) }),
  );
}

function hotspotCard({ name, password, address, qr_code: qrCode }) {
  const line = (label, value) => h("p", h("span.muted", label), " ", h("span.address", value));
  return h(
    "div.card.stack.tight.centred",
    h("h2", tr("The table’s own hotspot")),
    h("p", tr("Where it finds no Wi-Fi that it knows, the table opens its own after a minute or two.")),
    h("img.qr-code", { src: qrCode, alt: tr("The hotspot as a QR code") }),
    h("div", line(tr("Network"), name), line(tr("Password"), password), line(tr("Address"), address)),
    h("p.muted", tr("You cannot look this up once the table is out of reach, so print it now.")),
    h(
      "div.row.centred",
      button({
        icon: "1F5A8",
        label: tr("Print the address"),
        onclick: () => openInTab(`/api/paper/address.pdf?language=${language()}`),
      }),
    ),
  );
}
