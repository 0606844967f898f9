// Asks for a network's password, and says beforehand what the change will do to this tablet.

import { api, button, dialog, field, h, toggle, tr } from "../kit/index.js";

// A tablet would otherwise put a capital first, and curl the quotes.
const AS_TYPED = { autocapitalize: "off", autocorrect: "off", spellcheck: "false", maxlength: 128 };

/** Where to find the table afterwards. `status` is the reply of /api/wifi. */
export function nextSteps(name, { address, joined, hotspot }) {
  const ifItFails =
    (joined !== null &&
      tr("If it fails, the table goes back to “{name}”, and says why.", { name: joined })) ||
    (hotspot &&
      hotspot.is_open &&
      tr(
        "If it fails, the hotspot “{name}” comes back. Join it again, with the password {password}.",
        hotspot,
      )) ||
    tr("If it fails, the table stays on its cable, and says why.");
  return h(
    "ol.next-steps",
    h("li", tr("The table changes networks. Tablets may lose it for a minute or two, and no game is lost.")),
    h(
      "li",
      name
        ? tr("Put this tablet on “{name}” too, and open:", { name })
        : tr("Put this tablet on that network too, and open:"),
      h("p.address", address),
    ),
    h("li", ifItFails),
  );
}

/** Resolves to {name, status} once the table has begun, or to null. Without a `network` it asks for a name. */
export function askToJoin(network, status) {
  let name = network ? network.name : "";
  let password = "";
  let shown = false;

  function body(close) {
    const known = status.known.includes(name);
    const asksPassword = !network || network.needs === "password";
    const ready = name && (password || known || !network || !asksPassword);
    const join = () =>
      ready && api("POST", "/api/wifi/join", { name, password }).then(() => close({ name, status }));
    const label =
      (known && tr("Password, only if it has changed")) ||
      (network ? tr("Password") : tr("Password, if it has one"));
    return h(
      "form.stack.tight",
      { onsubmit: join },
      !network &&
        field({
          ...AS_TYPED,
          label: tr("Network"),
          value: name,
          "data-focus": true,
          oninput: (text) => (name = text),
        }),
      asksPassword && [
        field({
          ...AS_TYPED,
          label,
          type: shown ? "text" : "password",
          value: password,
          "data-focus": !known,
          oninput: (text) => (password = text),
        }),
        toggle({ label: tr("Show the password"), checked: shown, onchange: (on) => (shown = on) }),
      ],
      !asksPassword && h("p", tr("Anybody near an open network can listen in, and so learn your PIN.")),
      h("h3", tr("What happens next")),
      nextSteps(name, status),
      button({
        icon: "check",
        label: tr("Change the Wi-Fi"),
        look: "go stays",
        type: "submit",
        disabled: !ready,
      }),
    );
  }

  const title = network ? tr("Join “{name}”", { name }) : tr("Another or a hidden network");
  return dialog({ title, picture: "1F6DC", body });
}
