// What lies over a screen: dialogs, questions and passing messages.

import { reportWith } from "./handlers.js";
import { h } from "./dom.js";
import { picture } from "./pictures.js";
import { redraw } from "./redraw.js";
import { sound } from "./sounds.js";
import { say } from "./voice.js";
import { button } from "./widgets.js";
import { t, tr } from "./words.js";

const TOAST_MS = 6000;

let open = [];
let opened = 0;
let message = null;

/**
 * Resolves to what `close` is called with, or to null when dismissed.
 * `body(close)` is called at every drawing. `wide` makes room for lists and pictures.
 * The `look` "wide-when-low" does so only on a phone that is held sideways.
 */
export function dialog({ title, picture: source, body, wide = false, look = "" }) {
  return new Promise((resolve) => {
    const before = document.activeElement;
    const entry = { key: ++opened, title, source, body, wide, look, focused: false };
    entry.close = (value = null) => {
      if (!open.includes(entry)) return;
      open = open.filter((other) => other !== entry);
      redraw();
      if (before && before.focus) Promise.resolve().then(() => before.focus());
      resolve(value);
    };
    open.push(entry);
    redraw();
  });
}

/** Resolves to true or false. Ask before anything that destroys. */
export async function confirm({ title, text, picture: source = "1F914", yes, danger = true }) {
  say(title);
  const body = (close) => [
    text && h("p", text),
    h(
      "div.row.centred",
      button({ icon: "close", label: tr("No"), onclick: () => close(false) }),
      button({
        icon: "check",
        label: yes || tr("Yes"),
        look: danger ? "danger" : "go",
        onclick: () => close(true),
      }),
    ),
  ];
  return Boolean(await dialog({ title, picture: source, body }));
}

/** A message that is shown and said, and goes by itself. */
export function toast(text, source = "2705") {
  const mine = { key: ++opened, text, source };
  message = mine;
  say(text);
  redraw();
  setTimeout(
    () => {
      if (message === mine) message = null;
      redraw();
    },
    Math.max(TOAST_MS, t(text).length * 80),
  );
}

reportWith((text) => {
  sound("refused");
  toast(text, "270B");
});

export function closeDialogs() {
  open.forEach((entry) => entry.close());
}

export function overlays() {
  return [
    open.map(frame),
    h(
      "div.toasts",
      { role: "status" },
      message && h("div.toast", { key: message.key }, picture(message.source), h("span", message.text)),
    ),
  ];
}

function frame(entry) {
  const ondraw = (element) => {
    if (!entry.focused) (element.querySelector("[data-focus]") || element).focus();
    entry.focused = true;
  };
  const onkeydown = (event) => {
    if (event.key === "Escape") entry.close();
    if (event.key === "Tab") keepFocus(event);
  };
  return h(
    "div.veil",
    { key: entry.key },
    h(
      "div.dialog",
      {
        class: { wide: entry.wide, [entry.look]: entry.look },
        role: "dialog",
        "aria-modal": true,
        "aria-label": entry.title,
        tabindex: "-1",
        ondraw,
        onkeydown,
      },
      h(
        "div.dialog-head",
        entry.source ? picture(entry.source) : h("span"),
        h("h2", entry.title),
        button({
          icon: "close",
          title: tr("Close"),
          look: "quiet",
          onclick: () => entry.close(),
        }),
      ),
      h("div.stack", entry.body(entry.close)),
    ),
  );
}

function keepFocus(event) {
  const stops = event.currentTarget.querySelectorAll(
    "a[href], button:enabled, input:enabled, select, textarea",
  );
  const [first, last] = [stops[0], stops[stops.length - 1]];
  const leaving = event.shiftKey ? [first, event.currentTarget] : [last];
  if (!leaving.includes(event.target)) return;
  event.preventDefault();
  (event.shiftKey ? last : first).focus();
}
