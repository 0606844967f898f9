// The MQTT broker to which the table publishes, for home automation.

import { fetched } from "../kit/fetched.js";
import { api, button, confirm, field, h, notice, page, toggle, tr, trPlural } from "../kit/index.js";

const URL = "/api/mqtt";
const AS_TYPED = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
const WHAT = tr(
  "The table can tell your smart home who scores and who wins, by MQTT. Home Assistant finds it by itself. Answers and cards in a hand never leave the table.",
);
const OFF = tr("This is switched off. Nothing is sent.");

/** For the menu: the broker is in trouble. */
export function brokerNotice(mqtt) {
  const way = h("div", button({ icon: "next", label: tr("Smart home"), href: "#/parent/mqtt" }));
  return mqtt && !["connected", "connecting"].includes(mqtt.status) && statusNotice(mqtt, way);
}

export function mqttSettings() {
  const reply = fetched();
  /** The fields that were typed in since the last save. */
  let edits = {};
  let status = null;

  async function save(stored, changes) {
    const { broker, user, name, names } = stored;
    await api("PUT", URL, { broker, user, name, names, ...changes });
    await reply.again();
  }

  async function switchOff(mqtt) {
    const sure = await confirm({
      title: tr("Stop sending to the broker?"),
      text:
        mqtt && mqtt.status === "connected"
          ? tr("The table takes back what the broker keeps, and forgets the address and the password.")
          : tr(
              "The table forgets the address and the password. It is not connected, so it cannot take back scores or names that the broker still keeps.",
            ),
    });
    if (!sure) return;
    await api("DELETE", URL);
    await reply.again();
    edits = {};
  }

  function form(stored, mqtt) {
    const now = { ...stored, password: "", ...edits };
    const box = (key, label, more) =>
      field({ label, value: now[key], oninput: (text) => (edits[key] = text), ...AS_TYPED, ...more });
    const keepsPassword = stored.has_password && now.broker === stored.broker && now.user === stored.user;
    const onsubmit = async () => {
      await save(stored, edits);
      edits = {};
      // On a phone the answer would be out of sight.
      status.scrollIntoView(false);
    };
    // Once it is on, the switch acts at once: a parent who takes the names back must not need a second tap.
    const switchNames = (names) => (stored.broker ? save(stored, { names }) : (edits.names = names));
    return h(
      "form.card.stack.tight",
      { onsubmit },
      box("broker", tr("The broker’s address"), { placeholder: "mqtt://homeassistant.local:1883" }),
      box("user", tr("User, if the broker wants one")),
      box("password", tr("Password"), {
        type: "password",
        autocomplete: "new-password",
        placeholder: keepsPassword && !("password" in edits) ? tr("Stays as it is") : "",
      }),
      box("name", tr("This table’s name at the broker"), { maxlength: 32 }),
      toggle({ label: tr("Send the players’ names too"), checked: now.names, onchange: switchNames }),
      h(
        "div.row.centred",
        stored.broker && button({ icon: "close", label: tr("Switch off"), onclick: () => switchOff(mqtt) }),
        button({
          icon: "check",
          label: stored.broker ? tr("Save") : tr("Connect"),
          look: "primary",
          type: "submit",
          disabled: !now.broker.trim() || !Object.keys(edits).length,
        }),
      ),
    );
  }

  return ({ mqtt }) => {
    const stored = reply.get(URL, mqtt ? mqtt.status : "");
    return page(
      { title: tr("Smart home"), picture: "1F3E0", back: "#/parent" },
      h(
        "div.columns",
        h(
          "div.stack",
          h(
            "div",
            { role: "status", ondraw: (element) => (status = element) },
            mqtt ? statusNotice(mqtt) : notice({ picture: "1F4A4", text: OFF }),
          ),
          h("p", WHAT),
          mqtt &&
            stored &&
            h("p.muted", tr("The events are on {topic}.", { topic: `pigasus/${stored.name}/event` })),
        ),
        reply.trouble() || (stored && form(stored, mqtt)),
      ),
    );
  };
}

function statusNotice({ status, message, lost }, more) {
  const [picture, look] = { connected: ["2705", "good"], connecting: ["23F3", ""] }[status] || [
    "1F3E0",
    "warning",
  ];
  return notice(
    { picture, look, text: message },
    look === "warning" && h("p.muted", tr("Play goes on as usual, and the table keeps trying.")),
    lost > 0 &&
      h("p.muted", trPlural("One event may not have arrived.", "{n} events may not have arrived.", lost)),
    more,
  );
}
