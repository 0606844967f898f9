// In a game: a sticker that the table does not know is given to a piece, where it lies.

import { api, confirm, gameOf, h, notice, page, toast } from "../kit/index.js";
import { unknownTagWords } from "../shell/unknown-tags.js";
import { piecePicker, setsOf } from "./piece-picker.js";

const GONE = {
  en: "No unknown sticker lies on the table now. Put the piece down again.",
  de: "Gerade liegt kein unbekannter Aufkleber auf dem Tisch. Leg das Teil noch einmal hin.",
};

export function unknownTag() {
  const picker = piecePicker();
  const render = (state) => {
    const [tag] = state.unknown_tags;
    return page(
      { title: { en: "Which piece is it?", de: "Welches Teil ist es?" }, picture: "1F3F7" },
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
  return setsOf([gameOf(game.kind)], plays).map(({ pieces, ...set }) => ({
    ...set,
    pieces: [...pieces.filter((piece) => !piece.tagged), ...pieces.filter((piece) => piece.tagged)],
  }));
}

async function enrol({ uid }, { id, names, picture, tagged }) {
  const question = {
    title: { en: `Replace ${names.en}?`, de: `${names.de} ersetzen?` },
    text: { en: "Its old sticker then no longer counts.", de: "Der alte Aufkleber gilt dann nicht mehr." },
    picture,
  };
  if (tagged && !(await confirm(question))) return;
  await api("PUT", `/api/setup/unknown-tags/${uid}`, { piece: id });
  toast({
    en: "Now the table knows it. Lift it, and put it down again.",
    de: "Jetzt kennt der Tisch das Teil. Heb es hoch und leg es noch einmal hin.",
  });
  location.hash = "#/";
}
