// One topic: #/cards/TOPIC shows its cards, #/cards/TOPIC/ID edits one, and #/cards/TOPIC/+ adds one.
// #/cards alone shows the animals.

import { closeDialogs } from "../kit/dialogs.js";
import { fetched } from "../kit/fetched.js";
import { button, h, notice, page, tr } from "../kit/index.js";
import { scrolling } from "../kit/scrolling.js";
import { OUR_ANIMALS, deckView } from "./deck.js";
import { openEditor } from "./editor.js";
import { TOPICS } from "./topics.js";

export const styles = "/static/js/cards/cards.css";

export default function open() {
  const decks = fetched();
  const at = scrolling();
  let back = null;
  let overview = null;
  let editor = null;

  const closeEditor = () => {
    if (editor) editor.close();
    editor = null;
  };

  const showTopic = (deck) => {
    if ((overview && overview.id) === (deck && deck.id)) return;
    if (overview) closeDialogs();
    closeEditor();
    overview = deck && { id: deck.id, render: deckView(decks.again, back) };
  };

  return {
    render(state, [deckId, id]) {
      back = back || (deckId ? "#/topics" : "#/parent");
      const all = decks.get("/api/cards", `${state.run} ${state.catalogue}`);
      if (!all) return page({ ...(deckId ? TOPICS : OUR_ANIMALS), back }, decks.trouble());
      const deck = (deckId ? all.find((each) => each.id === deckId) : all[0]) || null;
      showTopic(deck);
      if (!deck) return gone();
      if (editor && editor.id !== id) closeEditor();
      const card = deck.cards.find((each) => each.id === id) || null;
      const adding = id === "+" && !deck.computed;
      if (!editor && (card || adding)) editor = { id, ...openEditor(deck, card, decks.again) };
      return editor ? at(editor, editor.render()) : at(deck.id, overview.render(deck));
    },
    beforeLeaving: () => editor && editor.beforeLeaving(),
    close: closeEditor,
  };
}

function gone() {
  return page(
    { ...TOPICS, back: "#/topics" },
    notice(
      {
        picture: "1F50D",
        text: tr("This topic is no longer there. It may have been deleted on another device."),
      },
      h("div", button({ label: tr("All topics"), href: "#/topics" })),
    ),
  );
}
