// Choosing the parent's PIN. As the "welcome" it is the first thing that a new table asks.

import { api, button, choice, h, language, live, page, picture, pinPad, toast } from "../kit/index.js";
import { setPin } from "../kit/lock.js";
import { newPinPad } from "../kit/pin-pad.js";
import { request } from "../kit/request.js";
import { restoreButton } from "./overview.js";

const OLD = { en: "First the old PIN, please", de: "Bitte zuerst die alte PIN" };
const WHY = {
  en: "The PIN has 4 to 8 digits. It guards settings, tags and corrections. Children need none to play.",
  de: "Die PIN hat 4 bis 8 Ziffern. Sie schützt Einstellungen, Spielteile und Korrekturen. Zum Spielen braucht niemand sie.",
};
const FORGOTTEN = {
  en: "If you forget it, the manual says how to get a new one.",
  de: "Wenn du sie vergisst, steht in der Anleitung, wie du eine neue bekommst.",
};

export function pin(welcome) {
  const oldEntry = { digits: "", error: null };
  const pad = newPinPad();
  let oldPin = null;

  const takeOld = async (digits) => {
    const { token } = await request("POST", "/api/unlock", { pin: digits });
    await request("POST", "/api/lock", undefined, { token });
    oldPin = digits;
  };
  const takeNew = async (digits) => {
    if (welcome) await api("PUT", "/api/language", { language: language() });
    await setPin(digits, oldPin);
    toast({ en: "The PIN is set.", de: "Die PIN ist gespeichert." }, "1F511");
    location.hash = "#/setup";
  };
  const keys = () =>
    live.state.pin_set && oldPin === null
      ? [h("h2.centred", OLD), pinPad(oldEntry, takeOld)]
      : [h("h2.centred", pad.prompt()), pad.render(takeNew)];

  const render = (state) =>
    page(
      {
        title: welcome ? { en: "Welcome!", de: "Willkommen!" } : { en: "Parent’s PIN", de: "Eltern-PIN" },
        back: welcome ? null : "#/setup",
      },
      h(
        "div.columns.setup-columns",
        h(
          "div.card.stack",
          picture(welcome ? "/pictures/common/logo.svg" : "1F511", "", { class: "hero" }),
          welcome &&
            choice({
              label: { en: "Language", de: "Sprache" },
              value: language(),
              options: { de: "Deutsch", en: "English" },
              onchange: (code) => api("PUT", "/api/language", { language: code }),
            }),
          h("p", WHY),
          h("p.muted", FORGOTTEN),
          welcome &&
            !state.readers_live &&
            button({
              icon: "play",
              label: { en: "Play on screen first", de: "Erst am Bildschirm spielen" },
              href: "#/",
            }),
          welcome && restoreButton(),
        ),
        h("div.card.stack", keys()),
      ),
    );
  return { render };
}
