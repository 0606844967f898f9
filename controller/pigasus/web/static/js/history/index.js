// Looking back: #/history lists players and games, #/history/game/ID shows one, #/history/player/ID a child.

import { scrolling } from "../kit/scrolling.js";
import { pastGame } from "./game.js";
import { knowledge } from "./knowledge.js";
import { overview } from "./overview.js";

export const styles = "/static/js/history/history.css";

export default function open() {
  const at = scrolling();
  const list = overview();
  const [game, player] = [pastGame(), knowledge()];

  return {
    render(state, [part, id]) {
      const known = state.players.find((each) => String(each.id) === id);
      if (part === "player" && known) return at(`player ${id}`, player(state, known));
      if (part === "game" && /^\d{1,15}$/.test(id)) return at(`game ${id}`, game(state, id));
      return at("", list(state));
    },
  };
}
