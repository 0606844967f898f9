// The number keys for the parent's PIN.

import { Refusal } from "./handlers.js";
import { h } from "./dom.js";
import { button } from "./widgets.js";
import { tr } from "./words.js";

const FEWEST_DIGITS = 4;
const MOST_DIGITS = 8;
const CHOOSE = tr("Choose a PIN for parents");
const REPEAT = tr("Once more, please");
const DIFFERENT = tr("The two PINs differ. Start again.");

/** Number keys. `entry` is yours to keep: {digits: "", error: null}. A refusal from `submit(pin)` is shown. */
export function pinPad(entry, submit) {
  const type = (digits) => {
    entry.digits = digits.slice(0, MOST_DIGITS);
    entry.error = null;
  };
  const send = async () => {
    const pin = entry.digits;
    if (pin.length < FEWEST_DIGITS) return;
    entry.digits = "";
    try {
      await submit(pin);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      entry.error = error.text;
    }
  };
  const onkeydown = (event) => {
    if (/^\d$/.test(event.key)) type(entry.digits + event.key);
    if (event.key === "Backspace") type(entry.digits.slice(0, -1));
    if (event.key !== "Enter" || event.target !== event.currentTarget) return null;
    return send();
  };
  const key = (digit) => button({ label: digit, onclick: () => type(entry.digits + digit) });
  const dots = Array.from({ length: Math.max(FEWEST_DIGITS, entry.digits.length) }, (_, index) =>
    h("span.pin-dot", { class: { filled: index < entry.digits.length } }),
  );
  return h(
    "div.pin-pad",
    { onkeydown, tabindex: "-1", "data-focus": true },
    h("div.pin-dots", dots),
    h("p.error", { role: "alert" }, entry.error),
    h(
      "div.pin-keys",
      Array.from("123456789", key),
      button({
        icon: "back",
        title: tr("Delete"),
        onclick: () => type(entry.digits.slice(0, -1)),
      }),
      key("0"),
      button({
        icon: "check",
        title: "OK",
        look: "go",
        disabled: entry.digits.length < FEWEST_DIGITS,
        onclick: send,
      }),
    ),
  );
}

/** Number keys that take a new PIN twice. Keep the result: `render(submit)` draws it, under `prompt()`. */
export function newPinPad() {
  const entry = { digits: "", error: null };
  let first = null;
  const take = (submit) => (digits) => {
    if (first === null) return void (first = digits);
    const same = first === digits;
    first = null;
    if (!same) throw new Refusal("different", DIFFERENT);
    return submit(digits);
  };
  return {
    prompt: () => (first === null ? CHOOSE : REPEAT),
    render: (submit) => pinPad(entry, take(submit)),
  };
}
