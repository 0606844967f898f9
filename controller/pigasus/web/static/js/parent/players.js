// The parent's list of players, to change or delete one.

import {
  api,
  button,
  dialog,
  face,
  field,
  h,
  notice,
  page,
  stepper,
  tile,
  toggle,
  tr,
  trPlural,
} from "../kit/index.js";
import { WHAT_ERASING_DOES, deletePlayer } from "../history/erasing.js";
import { loadFaces } from "../lobby/faces.js";
import { AGE, LONGEST_NAME } from "../lobby/seats.js";

const NOBODY = tr("Nobody has played yet. Players join when a game is set up.");

const age = (years) => (years ? trPlural("{n} year", "{n} years", years) : tr("no age"));

export function players() {
  return (state) =>
    page(
      { title: tr("Players"), picture: "1F9D2", back: "#/parent" },
      state.players.length ? state.players.map(row) : notice({ text: NOBODY }),
    );
}

function row(player) {
  const { name } = player;
  return h(
    "div.card",
    { key: player.id },
    h(
      "div.row",
      face(player),
      h("div.grow", h("h2.player-name", name), h("span.muted", age(player.age))),
      button({
        icon: "270F",
        title: tr("Change {name}", { name }),
        onclick: () => edit(player),
      }),
      button({
        icon: "1F5D1",
        title: tr("Delete {name}", { name }),
        onclick: () => remove(player),
      }),
    ),
  );
}

async function edit(player) {
  const faces = await loadFaces();
  const draft = { name: player.name, age: player.age, face: player.face };
  const faceTile = (code) =>
    tile({
      picture: code,
      label: faces[code],
      chosen: code === draft.face,
      onclick: () => (draft.face = code),
    });
  const save = (close) => draft.name.trim() && api("PUT", `/api/players/${player.id}`, draft).then(close);
  const body = (close) => [
    field({
      label: tr("Name"),
      value: draft.name,
      maxlength: LONGEST_NAME,
      oninput: (text) => (draft.name = text),
      onenter: () => save(close),
    }),
    stepper({
      label: AGE,
      value: draft.age || 0,
      least: 0,
      most: 120,
      show: (years) => years || "?",
      onchange: (years) => (draft.age = years || null),
    }),
    h("div.tiles.small.faces", Object.keys(faces).map(faceTile)),
    button({
      icon: "check",
      label: tr("Save"),
      look: "go stays",
      disabled: !draft.name.trim(),
      onclick: () => save(close),
    }),
  ];
  dialog({ title: player.name, picture: player.face || "1F642", body, wide: true });
}

function remove({ id, name }) {
  let erase = false;
  const body = (close) => [
    h("p", tr("What this player knew and missed is forgotten. Past games stay.")),
    toggle({
      label: tr("Erase the name from past games too"),
      checked: erase,
      onchange: (checked) => (erase = checked),
    }),
    erase && h("p.muted", WHAT_ERASING_DOES),
    h(
      "div.row.centred",
      button({ icon: "close", label: tr("No"), onclick: () => close() }),
      button({
        icon: "check",
        label: tr("Yes"),
        look: "danger",
        onclick: () => deletePlayer(id, erase).then(close),
      }),
    ),
  ];
  dialog({ title: tr("Delete {name}?", { name }), picture: "1F914", body });
}
