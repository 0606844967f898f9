// The first page of the history: the players, and the games by day.

import { day, timeOfDay } from "../kit/dates.js";
import { fetched } from "../kit/fetched.js";
import { api, button, gameOf, h, joined, notice, page, picture, t, tile, tr } from "../kit/index.js";
import { answerSheetButton } from "./answer-sheet.js";
import { TITLE, outcome, scores, stamp } from "./labels.js";

export function overview() {
  const newest = fetched();
  let older = null;

  function render(state) {
    const first = newest.get("/api/history", stamp(state));
    if (older && older.after !== first) older = null;
    const { games, next } = older || first || { games: [], next: null };
    const more = async () => {
      const reply = await api("GET", `/api/history?before=${next}`);
      older = { after: first, games: games.concat(reply.games), next: reply.next };
    };
    const player = ({ id, name, face }) =>
      tile({ key: id, href: `#/history/player/${id}`, picture: face || "1F642", label: name });
    return page(
      { title: TITLE, picture: "1F4D6", back: "#/parent" },
      state.players.length > 0 && [
        h("h2", tr("Who knows what?")),
        h("div.tiles.small", state.players.map(player)),
        games.length > 0 && h("div.row.centred", answerSheetButton()),
      ],
      newest.trouble(),
      first &&
        !games.length &&
        notice({
          picture: "1F3B2",
          text: tr("No game has been played yet. The first one will be here."),
        }),
      games.map((game, index) => [
        (!index || t(day(games[index - 1].started_at)) !== t(day(game.started_at))) &&
          h("h2", day(game.started_at)),
        row(game),
      ]),
      next && h("div.row.centred", button({ label: tr("Older games"), onclick: more })),
    );
  }

  return render;
}

function row(game) {
  const kind = gameOf(game.kind);
  return h(
    "a.card.past-game",
    { key: game.id, href: `#/history/game/${game.id}` },
    picture(kind ? `/pictures/${game.kind}/cover.svg` : "1F3B2"),
    h(
      "span.stack.tight",
      h("strong", outcome(game)),
      h(
        "span.muted",
        joined(
          [
            kind ? kind.names : game.kind,
            game.topic && game.topic_label.names,
            timeOfDay(game.started_at),
            game.on_screen && tr("on screen"),
          ].filter(Boolean),
          " · ",
        ),
      ),
    ),
    scores(game),
  );
}
