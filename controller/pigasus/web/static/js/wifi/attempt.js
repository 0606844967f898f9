// A change of network: the way to the table while it is gone, and afterwards how it went.

import { fetched } from "../kit/fetched.js";
import { api, button, h, notice, redraw, tr } from "../kit/index.js";
import { parentToken } from "../kit/lock.js";
import { request } from "../kit/request.js";
import { nextSteps } from "./joining.js";

const URL = "/api/wifi/attempt";
const ASK_EVERY_MS = 1500;
const PATIENCE_MS = 4000;

const FAILURES = {
  "wrong-password": (name) => tr("“{name}” did not accept the password. Check it, and try again.", { name }),
  "not-found": (name) =>
    tr("“{name}” was not found. Check its name, move closer, and see that the router sends on 2.4 GHz too.", {
      name,
    }),
  failed: (name) =>
    tr("Joining “{name}” failed. Check the password, and that the router lets new devices in.", { name }),
  interrupted: (name) => tr("The table restarted while it was joining “{name}”. Try again.", { name }),
};

export function attemptWatch() {
  const last = fetched();
  /** {name, status}, while the table is changing its network. */
  let underWay = null;
  let ended = 0;
  let timer = null;
  let followed = null;

  function follow(begun) {
    clearTimeout(timer);
    underWay = begun;
    timer = setTimeout(ask, ASK_EVERY_MS);
  }

  /** No answer is no news. Any other refusal is from a table that is back, and wants the PIN again. */
  async function ask() {
    const mine = underWay;
    const goesOn = await request("GET", URL, undefined, {
      token: parentToken(),
      patienceMs: PATIENCE_MS,
    }).then(
      (attempt) => Boolean(attempt) && attempt.outcome === "trying",
      (error) => error.code === "unreachable",
    );
    if (underWay !== mine) return;
    if (goesOn) follow(mine);
    else again();
    redraw();
  }

  function close() {
    clearTimeout(timer);
    underWay = null;
  }

  function again() {
    close();
    ended += 1;
  }

  /** A notice of why the last change failed, or null. */
  function failure(status) {
    const attempt = last.get(URL, ended);
    if (!attempt) return null;
    // This page was reloaded meanwhile, or another tablet began it.
    if (attempt.outcome === "trying" && attempt !== followed) {
      followed = attempt;
      follow({ name: attempt.name, status });
    }
    if (!FAILURES[attempt.outcome]) return null;
    return notice(
      { picture: "1F914", look: "warning", text: FAILURES[attempt.outcome](attempt.name) },
      h("div", button({ label: tr("OK"), look: "small", onclick: () => api("DELETE", URL).then(again) })),
    );
  }

  /** The way to the table while it is changing its network, or null. */
  function wayBack() {
    if (!underWay) return null;
    const { name, status } = underWay;
    return h(
      "div.card.stack.tight.changing-wifi",
      { role: "status" },
      h("h2", tr("The table is joining “{name}” …", { name })),
      nextSteps(name, status),
      h(
        "p.muted",
        tr("If the name opens nothing, look up the table’s number in your router’s list of devices."),
      ),
      button({
        icon: "next",
        label: tr("Open the table there"),
        look: "go",
        href: `${status.address}#/wifi`,
        // A tap that comes too early must not replace these steps with the browser's error.
        target: "_blank",
      }),
    );
  }

  return { follow, close, again, failure, wayBack, isUnderWay: () => Boolean(underWay), stamp: () => ended };
}
