// The speech bubble, with the message that the table has chosen.

import {
  chosenSeat,
  h,
  live,
  pictureOf,
  playerAt,
  say,
  seatColours,
  shrinkToFit,
  tr,
  wordsOf,
} from "/static/js/kit/index.js";
import { lead } from "./margins.js";
import { signed } from "./pieces.js";

/** A tap says it again. */
export function bubble() {
  const { notice, message: standing } = live.state.show;
  const message = completed(notice || standing);
  const { text, note, seat, look } = message;
  const pictures = message.pictures.map((each) =>
    each.badge ? signed(pictureOf(each), each.badge) : pictureOf(each),
  );
  return h(
    "button.pigs-bubble",
    {
      type: "button",
      class: { long: look === "long" },
      style: seatColours(seat),
      "aria-live": "polite",
      onclick: () => say(wordsOf(message)),
    },
    h(
      "span.pigs-message",
      { ondraw: shrinkToFit },
      h("span.pigs-pictures", { class: { many: pictures.length > 3, crowd: pictures.length > 4 } }, pictures),
      h("span.pigs-words", h("strong", text), note && h("span", note)),
    ),
  );
}

/** Adds what is only for the eye, or only for this tablet. */
function completed(message) {
  const { look, pad, seat, pictures } = message;
  const { race } = live.state.game.view.cards[pad] || {};
  if (look === "race" && race) return { ...message, note: lead(race) };
  if (look === "turn" && live.state.virtual_table && !playerAt(seat).computer && chosenSeat() !== seat)
    return {
      ...message,
      pictures: [...pictures.slice(0, -1), { name: "1F447" }],
      note: tr("To play here, tap your face first."),
    };
  return message;
}
