// Choosing the parent's PIN. As the "welcome" it is the first thing that a new table asks.

import { api, button, h, language, live, page, picture, pinPad, toast, tr } from "../kit/index.js";
import { languageButton } from "../kit/language-picker.js";
import { setPin } from "../kit/lock.js";
import { newPinPad } from "../kit/pin-pad.js";
import { request } from "../kit/request.js";
import { restoreButton } from "./overview.js";

const OLD = tr("First the old PIN, please");
const WHY = tr(
  "The PIN has 4 to 8 digits. It guards settings, tags and corrections. Children need none to play.",
);
const FORGOTTEN = tr("If you forget it, the manual says how to get a new one.");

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
    toast(tr("The PIN is set."), "1F511");
    location.hash = "#/setup";
  };
  const keys = () =>
    live.state.pin_set && oldPin === null
      ? [h("h2.centred", OLD), pinPad(oldEntry, takeOld)]
      : [h("h2.centred", pad.prompt()), pad.render(takeNew)];

  const render = (state) =>
    page(
      {
        title: welcome ? tr("Welcome!") : tr("Parent’s PIN"),
        back: welcome ? null : "#/setup",
      },
      h(
        "div.columns.setup-columns",
        h(
          "div.card.stack",
          picture(welcome ? "/pictures/common/logo.svg" : "1F511", "", { class: "hero" }),
          welcome && languageButton({ withName: true }),
          h("p", WHY),
          h("p.muted", FORGOTTEN),
          welcome &&
            !state.readers_live &&
            button({
              icon: "play",
              label: tr("Play on screen first"),
              href: "#/",
            }),
          welcome && restoreButton(),
        ),
        h("div.card.stack", keys()),
      ),
    );
  return { render };
}
