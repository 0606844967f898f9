// Getting this device let in. Until it is, the page shows only how.

import {
  Refusal,
  button,
  complain,
  dialog,
  field,
  h,
  notice,
  picture,
  pinPad,
  redraw,
  toast,
  tr,
} from "../kit/index.js";
import { languageButton } from "../kit/language-picker.js";
import { settleLanguage } from "../kit/languages.js";
import { request } from "../kit/request.js";

const LOOK_MS = 500;
const RETRY_MS = 1000;
const BUTTON_PATIENCE_MS = 130000;
const DEVICES = [
  [/iPad/, "iPad"],
  [/iPhone/, "iPhone"],
  [/Android/, "Android"],
  [/Macintosh/, "Mac / iPad"],
  [/Windows/, "Windows"],
  [/CrOS/, "Chromebook"],
];
const BUTTON_STEPS = {
  up: tr("Hold the table’s button for three seconds, then let go."),
  down: tr("Keep holding …"),
  held: tr("Now let go!"),
};
const SEVERAL = tr(
  "Another device is asking too, so the button lets nobody in. Close the page there, or use the PIN or the code.",
);

/** GET /api/access, while this device is not in. */
let admission = null;
/** Gives up the request that waits for the button. Null while there is none. */
let stopAsking = null;
let refusedCode = null;

export function isShutOut() {
  return admission !== null;
}

/** Resolves once this device is in. */
export async function getLetIn() {
  const code = new URLSearchParams(location.search).get("code");
  let found = await look();
  if (code && !found.let_in) {
    await ask({ code }).catch((error) => (refusedCode = error.text));
    found = await look();
  }
  // A bookmark must not keep the code, or it would let a removed device in again.
  if (code) history.replaceState(null, "", `/${location.hash}`);
  await settleLanguage(found.language);
  if (found.let_in) return;
  if (found.has_button) askForButton();
  document.addEventListener("visibilitychange", () => document.hidden && stopAsking && stopAsking());
  for (admission = found; !admission.let_in; admission = await look()) {
    redraw();
    await pause(LOOK_MS);
  }
  if (stopAsking) stopAsking();
  admission = null;
  redraw();
}

async function look() {
  for (;;) {
    try {
      return await request("GET", "/api/access", undefined, { patienceMs: 5000 });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await pause(RETRY_MS);
    }
  }
}

function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

function ask(proof, options) {
  const [, name = "Browser"] = DEVICES.find(([pattern]) => pattern.test(navigator.userAgent)) || [];
  return request("POST", "/api/access", { name, ...proof }, options);
}

/** It ends by itself, so that a page which was left open does not stand in the next device's way. */
function askForButton() {
  const onstart = (stop) => (stopAsking = stop);
  ask({}, { patienceMs: BUTTON_PATIENCE_MS, onstart }).catch((error) => {
    stopAsking = null;
    if (error.code !== "button-not-held") complain(error);
  });
}

/** On the tablets that are in, so that nobody gets in unnoticed. */
export function announceDevice({ name }) {
  toast(tr("A new device is in: {name}.", { name }), "1F4F2");
}

export function admissionScreen() {
  return h(
    "main.admission",
    h("img.admission-logo", { src: "/pictures/common/logo.svg", alt: "" }),
    h("h1", tr("Hello! Are you new here?")),
    h("p", tr("The table lets each device in once, and then remembers it.")),
    refusedCode && notice({ picture: "270B", text: refusedCode, look: "warning" }),
    admission.has_button && byButton(),
    h(
      "div.row.centred",
      admission.pin_set && button({ icon: "1F511", label: tr("Parent’s PIN"), onclick: byPin }),
      button({ icon: "1F4C4", label: tr("Printed code"), onclick: byCode }),
      languageButton({ withName: true, onlyHere: true }),
    ),
  );
}

function byButton() {
  const label = tr("Use the table’s button");
  if (!stopAsking) return button({ icon: "1F534", label, look: "primary big", onclick: askForButton });
  if (admission.asking > 1) return notice({ picture: "1F465", text: SEVERAL, look: "warning" });
  return h(
    "div.card.admission-button",
    { class: admission.button },
    h("span.push-button", picture(admission.button === "held" ? "check" : "1F447")),
    h("h2", { role: "status" }, BUTTON_STEPS[admission.button]),
  );
}

function byPin() {
  const entry = { digits: "", error: null };
  dialog({
    picture: "1F511",
    title: tr("Parent’s PIN"),
    body: (close) => pinPad(entry, (pin) => ask({ pin }).then(close)),
  });
}

function byCode() {
  let code = "";
  const body = (close) =>
    h(
      "form.stack",
      { onsubmit: () => code.trim() && ask({ code }).then(close) },
      h(
        "p",
        tr(
          "Scan the QR code on the table’s printed address, or type the code at the end of that address. A parent finds it on any tablet that is in, under “Devices”.",
        ),
      ),
      field({
        label: tr("Code"),
        value: code,
        placeholder: "xxxxx-xxxxx",
        maxlength: 40,
        autocapitalize: "none",
        autocorrect: "off",
        "data-focus": true,
        oninput: (text) => (code = text),
      }),
      h(
        "p.muted",
        tr("On a new table, the installer has shown it. So does the command “sudo pigasus address”."),
      ),
      button({
        icon: "check",
        label: tr("Let me in"),
        look: "go",
        type: "submit",
      }),
    );
  dialog({ picture: "1F4C4", title: tr("Printed code"), body });
}
