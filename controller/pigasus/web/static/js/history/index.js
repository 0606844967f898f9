// Looking back: #/history lists players and games, #/history/game/ID shows one, #/history/player/ID a child.

import { fetched } from "../kit/fetched.js";
import { page } from "../kit/index.js";
import { scrolling } from "../kit/scrolling.js";
import { pastGame } from "./game.js";
import { knowledge } from "./knowledge.js";
import { TITLE } from "./labels.js";
import { overview } from "./overview.js";

export const styles = "/static/js/history/history.css";

export default function open() {
  const decks = fetched();
  const at = scrolling();
  const list = overview();
  const [game, player] = [pastGame(), knowledge()];

  return {
    render(state, [part, id]) {
      // The game's catalogue leaves out the cards that are not in the deck, and the past has those too.
      const cards = decks.get("/api/cards", state.catalogue) || [];
      if (decks.failed && part) return page({ title: TITLE, back: "#/history" }, decks.trouble());
      const known = state.players.find((each) => String(each.id) === id);
      if (part === "player" && known) return at(`player ${id}`, player(state, known, cards));
      if (part === "game" && /^\d{1,15}$/.test(id)) return at(`game ${id}`, game(state, id, cards));
      return at("", list(state));
    },
  };
}
