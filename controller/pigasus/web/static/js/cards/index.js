// The family's animals: #/cards shows the deck, #/cards/DECK/ID edits one, and #/cards/DECK/+ adds one.

import { fetched } from "../kit/fetched.js";
import { page } from "../kit/index.js";
import { scrolling } from "../kit/scrolling.js";
import { TITLE, deckView } from "./deck.js";
import { openEditor } from "./editor.js";

export const styles = "/static/js/cards/cards.css";

export default function open() {
  const decks = fetched();
  const overview = deckView(decks.again);
  const at = scrolling();
  let editor = null;

  const closeEditor = () => {
    if (editor) editor.close();
    editor = null;
  };

  return {
    render(state, [deckId, id]) {
      const all = decks.get("/api/cards", `${state.run} ${state.catalogue}`);
      if (!all) return page(TITLE, decks.trouble());
      const deck = all.find((each) => each.id === deckId) || all[0];
      if (editor && editor.id !== id) closeEditor();
      const card = deck.cards.find((each) => each.id === id) || null;
      if (!editor && (card || id === "+")) editor = { id, ...openEditor(deck, card, decks.again) };
      return editor ? at(editor, editor.render()) : at("", overview(deck, all));
    },
    beforeLeaving: () => editor && editor.beforeLeaving(),
    close: closeEditor,
  };
}
