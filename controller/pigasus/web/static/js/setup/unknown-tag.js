// In a game: a sticker that the table does not know is given to a piece, where it lies.

import { api, confirm, gameOf, h, notice, page, toast, tr } from "../kit/index.js";
import { unknownTagWords } from "../shell/unknown-tags.js";
import { piecePicker } from "./piece-picker.js";

const GONE = tr("No unknown sticker lies on the table now. Put the piece down again.");

export function unknownTag() {
  const picker = piecePicker();
  const render = (state) => {
    const [tag] = state.unknown_tags;
    return page(
      { title: tr("Which piece is it?"), picture: "1F3F7" },
      notice({ picture: "2753", text: tag ? unknownTagWords(state, tag) : GONE, look: "warning" }),
      tag &&
        h(
          "div.stack.tight",
          picker({ sets: candidates(state), ticks: true, onpick: (piece) => enrol(tag, piece) }),
        ),
    );
  };
  return { render };
}

/** The pieces in the game, with the untagged ones first. */
function candidates({ game }) {
  const plays = (piece) => !piece.seat || game.players.some(({ seat }) => seat === piece.seat);
  const { piece_sets: sets, pieces } = gameOf(game.kind);
  const own = (set, tagged) =>
    pieces.filter((piece) => piece.set === set.id && piece.tagged === tagged && plays(piece));
  return sets
    .map((set) => ({ ...set, pieces: [...own(set, false), ...own(set, true)] }))
    .filter((set) => set.pieces.length > 0);
}

async function enrol({ uid }, { id, names, picture, tagged }) {
  const question = {
    title: tr("Replace {name}?", { name: names }),
    text: tr("Its old sticker then no longer counts."),
    picture,
  };
  if (tagged && !(await confirm(question))) return;
  await api("PUT", `/api/setup/unknown-tags/${uid}`, { piece: id });
  toast(tr("Now the table knows it. Lift it, and put it down again."));
  location.hash = "#/";
}
