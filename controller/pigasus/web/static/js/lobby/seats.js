// The seats in the lobby, and the dialog behind a player: their name, their age and their handicaps.

import {
  api,
  button,
  confirm,
  dialog,
  face,
  field,
  h,
  live,
  picture,
  say,
  seatColours,
  seatShape,
  setting,
  stepper,
  t,
  tr,
} from "../kit/index.js";
import { knownAs, leave, sit, sitterAt } from "./draft.js";
import { GROWN_UP, YOUNGEST, pickPlayer } from "./joining.js";

export const LONGEST_NAME = 24;
export const AGE = tr("Age (the younger wins a dead heat)");

export function seatCard(game, seat) {
  const sitter = sitterAt(seat);
  const props = { key: seat, type: "button", style: seatColours(seat, game.id), "data-seat": seat };
  if (!sitter) {
    return h(
      "button.seat.free",
      { ...props, onclick: () => pickPlayer(game, seat) },
      h("span.face", picture("plus"), seatShape(seat, game.id)),
      h("span.seat-name", tr("Join in")),
    );
  }
  return h(
    "button.seat",
    { ...props, onclick: () => editPlayer(game, sitter) },
    face(sitter, game.id),
    h("span.seat-name", sitter.names),
    !sameHandicaps(game, sitter.settings, {}) &&
      picture("2696", tr("with own rules"), { class: "seat-rules" }),
  );
}

function perPlayer(game) {
  return game.settings.filter((spec) => spec.per_player);
}

function sameHandicaps(game, some, others) {
  const valueIn = (values, spec) => (spec.id in values ? values[spec.id] : spec.default);
  return perPlayer(game).every((spec) => valueIn(some, spec) === valueIn(others, spec));
}

/** Done stores all of it, and closing the dialog none. */
function editPlayer(game, sitter) {
  const typed = { name: t(sitter.names), age: sitter.age, handicaps: { ...sitter.settings } };
  const body = (close) => {
    const done = async () => {
      if (await save(game, sitter, typed)) close();
    };
    const swap = () => {
      close();
      return pickPlayer(game, sitter.seat);
    };
    const sitOut = () => leave(game, sitter.seat).then(close);
    return [
      h(
        "div.player-settings",
        !sitter.computer && nameAndAge(typed, done),
        h(
          "div",
          perPlayer(game).map((spec) =>
            setting(spec, typed.handicaps[spec.id], (value) => (typed.handicaps[spec.id] = value)),
          ),
        ),
      ),
      h(
        "div.dialog-actions",
        button({ icon: "1F501", label: tr("Swap"), look: "small", onclick: swap }),
        button({ icon: "1F44B", label: tr("Sit out"), look: "small", onclick: sitOut }),
        button({ icon: "check", label: tr("Done"), look: "go", onclick: done }),
      ),
    ];
  };
  say(sitter.names);
  dialog({ title: sitter.names, picture: sitter.face || "1F642", body, look: "wide-when-low" });
}

function nameAndAge(typed, done) {
  const show = (age) => (age < YOUNGEST ? "?" : age >= GROWN_UP ? `${GROWN_UP}+` : age);
  return h(
    "div.stack.tight",
    field({
      label: tr("Name"),
      value: typed.name,
      maxlength: LONGEST_NAME,
      oninput: (text) => (typed.name = text),
      onenter: done,
    }),
    stepper({
      label: AGE,
      value: typed.age === null ? YOUNGEST - 1 : Math.min(typed.age, GROWN_UP),
      least: YOUNGEST - 1,
      most: GROWN_UP,
      show,
      onchange: (age) => (typed.age = age < YOUNGEST ? null : age),
    }),
  );
}

/** Whether the dialog may close. A known player changes only with the PIN. */
async function save(game, sitter, { name: text, age, handicaps }) {
  const name = text.trim() || t(sitter.names);
  const renamed = !Object.values(sitter.names).includes(name);
  if (!renamed && age === sitter.age && sameHandicaps(game, handicaps, sitter.settings)) return true;
  const changed = { name, age, settings: { [game.id]: handicaps } };
  if (sitter.player_id !== null)
    await api("PUT", `/api/players/${sitter.player_id}`, { ...changed, face: sitter.face });
  else if (renamed && knownAs(name)) return seatIfMeant(game, sitter.seat, knownAs(name));
  else await api("PUT", `/api/lobby/newcomers/${sitter.newcomer}`, changed);
  return true;
}

/** Somebody new has a known player's name. Resolves to true if that player was meant, and now has the seat. */
async function seatIfMeant(game, seat, known) {
  const { name } = known;
  const meant = await confirm({
    title: tr("Is that you, {name}?", { name }),
    text: tr("The table knows {name} already. Somebody new needs another name.", { name }),
    picture: known.face || "1F642",
    yes: tr("That’s me"),
    danger: false,
  });
  if (!meant) return false;
  // Otherwise the newcomer would swap into the seat that the known player leaves.
  await leave(game, seat);
  await sit(game, seat, { player_id: known.id });
  return true;
}

/** Before a game: the table may have come to know a newcomer's name. Resolves to true once none is in doubt. */
export async function settleNames(game) {
  for (const sitter of live.state.lobby.seats) {
    const known = sitter.player_id === null && !sitter.computer && knownAs(t(sitter.names));
    if (known && !(await seatIfMeant(game, sitter.seat, known))) {
      editPlayer(game, sitter);
      return false;
    }
  }
  return true;
}
