// Trait cards without tags must lie where the table expects them, so it shows where before it begins.

import { closeDialogs } from "../kit/dialogs.js";
import { button, dialog, h, live, picture, ring, say, tr } from "../kit/index.js";

const TITLE = tr("Lay the trait cards like this");
const ICON = "1F9ED";

/** One line for the lobby. `play` begins the game. */
export function layOutHint(play) {
  const show = button({ label: tr("Where?"), look: "small", onclick: () => showLayOut(play) });
  return h("div.lobby-hint", picture(ICON), h("p", tr("Lay out the trait cards before you play.")), show);
}

export function showLayOut(play) {
  const body = (close) => {
    const { lobby } = live.state;
    // Tagged cards have been laid meanwhile, or another tablet has chosen something else.
    if (!lobby || !lobby.lay_out) return void setTimeout(close);
    const cards = lobby.lay_out.ring;
    const place = (position) => {
      const card = cards[position];
      if (!card) return { class: { spare: position > 0 } };
      const caption = cards.length <= 9 && h("span.lay-out-name", card.caption);
      return { label: card.names, content: [picture(card.picture, card.names), caption] };
    };
    return [
      h("div.lay-out", ring({ count: cards.length, place })),
      h(
        "div.row.centred",
        button({ icon: "play", label: tr("They lie like this"), look: "go", onclick: play }),
      ),
    ];
  };
  closeDialogs();
  say(live.state.lobby.lay_out.message);
  dialog({ title: TITLE, picture: ICON, body });
}
