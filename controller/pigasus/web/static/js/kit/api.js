// Requests to the table. One that needs the parent's PIN asks for it and is tried again.

import { dialog } from "./dialogs.js";
import { ignoring } from "./handlers.js";
import { live } from "./live.js";
import { lock, parentToken, unlock, whileUnlocked } from "./lock.js";
import { request } from "./request.js";
import { button } from "./widgets.js";
import { tr } from "./words.js";

/** As request.js describes it. */
export function api(method, url, body, options = {}) {
  const send = () => request(method, url, body, { ...options, token: parentToken() });
  return whileUnlocked(async () => {
    const sentWith = parentToken();
    try {
      return await send();
    } catch (error) {
      if (error.code !== "pin-needed" && error.code !== "no-pin") throw error;
    }
    if (parentToken() === sentWith) lock();
    await unlock();
    return send();
  });
}

/**
 * One of the running game's commands. The table refuses it once the game has moved on from `moment`.
 * Where a question comes first, pass the moment from before it. `seat` is the player who gives it.
 */
export function command(name, args = {}, { moment = live.state.game.moment, seat = null } = {}) {
  const once = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return api("POST", `/api/game/commands/${name}`, { args, once, moment, seat });
}

/** A child's button. If another child was quicker with it, that is no cause for complaint. */
export function press(name, seat = null) {
  return command(name, {}, { seat }).catch(ignoring("too-late"));
}

/** Saves a file that the table sends as an attachment. */
export async function download(url) {
  const link = Object.assign(document.createElement("a"), { href: await withLinkKey(url), download: "" });
  document.body.appendChild(link).click();
  link.remove();
}

/** Shows a file, such as a PDF, in a new tab. */
export async function openInTab(url) {
  const href = await withLinkKey(url);
  if (window.open(href, "_blank")) return;
  // A browser opens a tab only right after a tap.
  const label = tr("Open");
  dialog({
    title: tr("It is ready"),
    picture: "1F4C4",
    body: (close) => button({ label, look: "go", href, target: "_blank", onclick: () => void close() }),
  });
}

/** A plain link carries no token, and from an iPad's home screen not even this device's cookie. */
async function withLinkKey(url) {
  const { key } = await api("POST", "/api/links", { path: url.split("?")[0] });
  return `${url}${url.includes("?") ? "&" : "?"}link=${key}`;
}
