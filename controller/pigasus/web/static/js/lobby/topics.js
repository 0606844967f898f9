// The row of topics that the chosen game can be played on.

import { api, complain, h, live, picture, say } from "../kit/index.js";
import { traitsButton } from "./traits.js";

export function topicRow(game) {
  if (!game.topics.length) return null;
  return h(
    "div.topic-row",
    { ondraw: makeRoom },
    h(
      "div.topics",
      game.topics.map((topic) => topicPill(game, topic)),
    ),
    game.settings.some((spec) => spec.id === "traits") && traitsButton(),
  );
}

/** Until all topics are in view, words give way: that of the traits' button, the other topics', or both. */
function makeRoom(row) {
  const topics = row.firstChild;
  const key = `${row.textContent} ${row.clientWidth} ${live.state.lobby.house_rules.topic}`;
  if (row.fittedFor === key) return;
  row.fittedFor = key;
  ["", "button", "topics", "button topics"].some((wordless) => {
    row.setAttribute("data-wordless", wordless);
    return topics.scrollWidth <= topics.clientWidth + 1;
  });
}

function topicPill(game, topic) {
  const chosen = topic.id === live.state.lobby.house_rules.topic;
  const onclick = () => {
    say(topic.names);
    // Not returned, so that a child who taps to and fro is never ignored.
    api("PUT", `/api/lobby/games/${game.id}/rules`, { topic: topic.id }).catch(complain);
  };
  return h(
    "button.tile.topic",
    { key: topic.id, type: "button", "aria-pressed": chosen, onclick, ondraw: chosen ? reveal : null },
    picture(topic.picture),
    h("span.tile-label", topic.names),
  );
}

let revealed = null;

/** Once only, so that the row can be scrolled away from it. */
function reveal(pill) {
  if (revealed === pill) return;
  revealed = pill;
  const row = pill.parentNode;
  row.scrollLeft = pill.offsetLeft - (row.clientWidth - pill.offsetWidth) / 2;
}
