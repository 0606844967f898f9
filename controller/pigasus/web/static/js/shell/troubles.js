// What is wrong with the table, along the foot of every screen, with the remedy.

import { button, dialog, gameOf, h, live, notice, picture, ring, say, sickReaders } from "../kit/index.js";
import { askForNewPin, whileUnlocked } from "../kit/lock.js";
import { unknownTagWords } from "./unknown-tags.js";

export const NOT_CONNECTED = {
  en: "Not connected. Looking for the table …",
  de: "Nicht verbunden. Ich suche den Tisch …",
};
const CHECK_TABLE = {
  en: "Is it plugged in, and on the same Wi-Fi?",
  de: "Ist er eingesteckt und im selben WLAN?",
};
const PIN_RESET = {
  en: "The PIN has been reset. A parent can choose a new one for two minutes. After that the old one holds again.",
  de: "Die PIN wurde zurückgesetzt. Zwei Minuten lang können die Eltern eine neue wählen. Danach gilt wieder die alte.",
};
const PLASTER = "1FA79";

let announced = new Set();

/** It is there all along, hidden, because its picture could not be fetched once it is needed. */
export function disconnected() {
  const words = !live.connected && h("div", h("strong", NOT_CONNECTED), h("p", CHECK_TABLE));
  return h("div.offline", { role: "alert", hidden: live.connected }, h("div.toast", picture("1F50C"), words));
}

/** A node takes six readers with it, all with the same words. */
function readerMessages() {
  const messages = sickReaders().map((reader) => reader.message);
  return messages.filter(
    (message, index) => messages.findIndex((other) => other.en === message.en) === index,
  );
}

/** Says each new trouble once. */
export function announceTroubles(state) {
  const messages = readerMessages().concat(
    state.health.store ? [state.health.store.message] : [],
    state.pin_reset ? [PIN_RESET] : [],
    state.unknown_tags.map((tag) => unknownTagWords(state, tag)),
  );
  const fresh = messages.find((message) => !announced.has(message.en));
  if (fresh) say(fresh, { after: true });
  announced = new Set(messages.map((message) => message.en));
}

export function troubles(state) {
  const { store } = state.health;
  const messages = readerMessages();
  const unknown = !location.hash.startsWith("#/setup/") && state.unknown_tags[0];
  if (!store && !messages.length && !state.pin_reset && !unknown) return null;
  const strip = (source, text, action) => h("div.trouble", picture(source), h("p.grow", text), action);
  const more = messages.length > 1 ? `+${messages.length - 1}` : { en: "Where?", de: "Wo?" };
  return h(
    "aside.troubles",
    { "aria-label": { en: "Troubles", de: "Störungen" }, "aria-live": "polite" },
    state.pin_reset &&
      strip(
        "1F511",
        PIN_RESET,
        button({
          label: { en: "New PIN", de: "Neue PIN" },
          look: "small",
          onclick: () => whileUnlocked(askForNewPin),
        }),
      ),
    unknown &&
      strip(
        "2753",
        unknownTagWords(state, unknown),
        button({ label: { en: "Tag it", de: "Anlernen" }, look: "small", href: "#/setup/unknown" }),
      ),
    store &&
      strip(
        "1F4BE",
        store.message,
        button({ label: { en: "Backups", de: "Sicherungen" }, look: "small", href: "#/backups" }),
      ),
    messages.length > 0 &&
      strip(
        PLASTER,
        messages[0],
        button({ icon: "1F50D", label: more, look: "small", onclick: showReaders }),
      ),
  );
}

function showReaders() {
  const body = () => {
    const { state } = live;
    const game = state.game ? gameOf(state.game.kind) : live.games[0];
    const pads = (state.game || game).ring;
    const place = (position) => ({ content: pads[position] && picture(game.pads[pads[position]].picture) });
    const messages = readerMessages();
    const mended = { en: "All readers work again.", de: "Alle Leser gehen wieder." };
    return h(
      "div.columns",
      ring({ count: state.readers, place }),
      h(
        "div.stack.tight",
        messages.map((text) => notice({ picture: PLASTER, text, look: "bad" })),
        !messages.length && notice({ picture: "2705", text: mended, look: "good" }),
      ),
    );
  };
  dialog({ title: { en: "The readers", de: "Die Leser" }, picture: PLASTER, body, wide: true });
}
