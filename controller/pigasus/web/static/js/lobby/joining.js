// Taking a seat: a face, and for somebody new an age.

import { dialog, h, live, picture, say, seatShape, sound, t, tile, tr } from "../kit/index.js";
import { knownAs, sit } from "./draft.js";
import { loadFaces } from "./faces.js";

export const YOUNGEST = 3;
export const GROWN_UP = 18;
// The dialog stays for a moment, so that the second half of a double tap does not land on the lobby.
const COMPUTER = tr("Computer");
const LINGER_MS = 400;

/** Resolves to true once somebody has taken the seat. */
export async function pickPlayer(game, seat) {
  const faces = await loadFaces();
  const title = tr("Who plays here? Pick a face!");
  say(title, { after: true });
  let taking = false;
  const body = (close) => {
    const { players, lobby } = live.state;
    const take = async (who, names) => {
      if (taking) return false;
      taking = true;
      try {
        await sit(game, seat, who);
        sound("card", seat);
        say(tr("Hello, {name}!", { name: names }));
        await new Promise((resolve) => setTimeout(resolve, LINGER_MS));
        close(true);
        return true;
      } finally {
        taking = false;
      }
    };
    const join = (face) =>
      void (taking || askAge(face, faces[face], (age) => take({ face, age }, faces[face])));
    const familiar = (by, id, names, face) => {
      const seated = lobby.seats.find((sitter) => sitter[by] === id);
      return tile({
        key: `${by} ${id}`,
        picture: face || "1F642",
        label: names,
        mark: seated && seatShape(seated.seat, game.id),
        onclick: () => take({ [by]: id }, names),
      });
    };
    const old = [
      ...players.map(({ id, name, face }) => familiar("player_id", id, name, face)),
      ...lobby.newcomers.map(({ id, names, face }) => familiar("newcomer", id, names, face)),
    ];
    const taken = [...players, ...lobby.newcomers].map(({ face }) => face);
    const free = Object.keys(faces).filter((face) => !taken.includes(face) && !knownAs(t(faces[face])));
    return [
      old.length > 0 && [h("div.tiles.small.faces", { key: "known" }, old), h("h3", tr("Somebody new"))],
      h(
        "div.tiles.small.faces",
        (free.length ? free : Object.keys(faces)).map((face) =>
          tile({ key: face, picture: face, label: faces[face], onclick: () => join(face) }),
        ),
        lobby.computers_may_play &&
          tile({
            key: "computer",
            picture: "1F916",
            label: COMPUTER,
            onclick: () => take({ computer: true }, COMPUTER),
          }),
      ),
    ];
  };
  return dialog({ title, picture: game.seat_styles[seat].picture, body, wide: true });
}

/** It closes once the promise from `take(age)` has resolved to true. */
function askAge(face, names, take) {
  const title = tr("How old are you, {name}?", { name: names });
  say(title);
  const body = (close) => {
    const option = (age, ...content) =>
      h(
        "button.button.age",
        {
          type: "button",
          class: { adult: age === GROWN_UP },
          onclick: () => take(age).then((taken) => taken && close()),
        },
        content,
      );
    const ages = Array.from({ length: GROWN_UP - YOUNGEST }, (_, index) => YOUNGEST + index);
    return [
      h(
        "div.ages",
        ages.map((age) => option(age, age)),
        option(GROWN_UP, picture("1F9D1"), h("span", tr("Grown-up"))),
      ),
      h("p.muted.centred", tr("In a dead heat, the younger one wins.")),
    ];
  };
  dialog({ title, picture: face, body });
}
