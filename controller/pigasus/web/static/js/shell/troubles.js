// What is wrong with the table, along the foot of every screen, with the remedy.

import { onBench, readerPlaces } from "../kit/bench.js";
import {
  button,
  dialog,
  gameOf,
  h,
  live,
  notice,
  picture,
  pieceOf,
  say,
  sickReaders,
  tr,
} from "../kit/index.js";
import { askForNewPin, whileUnlocked } from "../kit/lock.js";
import { unknownTagWords } from "./unknown-tags.js";

export const NOT_CONNECTED = tr("Not connected. Looking for the table …");
const CHECK_TABLE = tr("Is it plugged in, and on the same Wi-Fi?");
const PIN_RESET = tr(
  "The PIN has been reset. A parent can choose a new one for two minutes. After that the old one holds again.",
);
const PLASTER = "1FA79";

let announced = new Set();

/** It is there all along, hidden, because its picture could not be fetched once it is needed. */
export function disconnected(screen) {
  const hidden = live.connected || Boolean(screen && screen.expectsSilence && screen.expectsSilence());
  const words = !hidden && h("div", h("strong", NOT_CONNECTED), h("p", CHECK_TABLE));
  return h("div.offline", { role: "alert", hidden }, h("div.toast", picture("1F50C"), words));
}

/** A node takes six readers with it, all with the same words. */
function readerMessages() {
  // The doctor's screen says it better.
  if (location.hash.startsWith("#/doctor")) return [];
  const messages = sickReaders().map((reader) => reader.message);
  return messages.filter(
    (message, index) => messages.findIndex((other) => other.en === message.en) === index,
  );
}

/** Says each new trouble once. A sick reader is announced by the show. */
export function announceTroubles(state) {
  const messages = [].concat(
    state.health.store ? [state.health.store.message] : [],
    state.pin_reset ? [PIN_RESET] : [],
    state.unknown_tags.map((tag) => unknownTagWords(state, tag)),
  );
  const fresh = messages.find((message) => !announced.has(message.en));
  if (fresh) say(fresh, { after: true });
  announced = new Set(messages.map((message) => message.en));
}

export function troubles(state) {
  const { store, trait_cards: wrongCards } = state.health;
  const wiring = !location.hash.startsWith("#/setup") && state.health.wiring;
  const messages = readerMessages();
  const unknown = !location.hash.startsWith("#/setup/") && state.unknown_tags[0];
  if (!store && !messages.length && !state.pin_reset && !unknown && !wiring && !wrongCards.length)
    return null;
  const strip = (source, text, action) => h("div.trouble", picture(source), h("p.grow", text), action);
  const more = messages.length > 1 ? `+${messages.length - 1}` : tr("Where?");
  return h(
    "aside.troubles",
    { "aria-label": tr("Troubles"), "aria-live": "polite" },
    state.pin_reset &&
      strip(
        "1F511",
        PIN_RESET,
        button({
          label: tr("New PIN"),
          look: "small",
          onclick: () => whileUnlocked(askForNewPin),
        }),
      ),
    unknown &&
      strip(
        "2753",
        unknownTagWords(state, unknown),
        button({ label: tr("Tag it"), look: "small", href: "#/setup/unknown" }),
      ),
    wiring && strip("1F463", wiring, button({ label: tr("Set up"), look: "small", href: "#/setup/walk" })),
    wrongCards.length > 0 && strip(pieceOf(wrongCards[0].piece).picture, wrongCards[0].message),
    store &&
      strip("1F4BE", store.message, button({ label: tr("Backups"), look: "small", href: "#/backups" })),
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
    const game = state.game && !state.game.on_screen && !onBench() && state.game;
    const place = (position) => {
      const pad = game && gameOf(game.kind).pads[game.ring[position]];
      const number = position > 0 && !onBench() && h("span.place-number", position);
      return { content: pad ? picture(pad.picture) : number };
    };
    const messages = readerMessages();
    const mended = tr("All readers work again.");
    return h(
      "div.columns",
      readerPlaces(place),
      h(
        "div.stack.tight",
        messages.map((text) => notice({ picture: PLASTER, text, look: "bad" })),
        !messages.length && notice({ picture: "2705", text: mended, look: "good" }),
        button({ icon: "1FA7A", label: tr("Doctor"), href: "#/doctor" }),
      ),
    );
  };
  dialog({ title: tr("The readers"), picture: PLASTER, body, wide: true });
}
