// One past game: the score, who claimed what, who was first, and what a parent corrected.

import { moment } from "../kit/dates.js";
import { fetched } from "../kit/fetched.js";
import { api, button, confirm, face, gameOf, h, labelled, page, picture, toast, tr } from "../kit/index.js";
import { ERASED_NAME, erasePlayer } from "./erasing.js";
import { TITLE, outcome, scores, sign, stamp } from "./labels.js";
import { races } from "./races.js";
import { reportButton } from "./reporting.js";

const BACK = "#/history";

export function pastGame() {
  const detail = fetched();

  const remove = async (game) => {
    const title = tr("Delete this game?");
    const text = tr("Its answers will no longer count for what the players know.");
    if (!(await confirm({ title, text }))) return;
    await api("DELETE", `/api/history/${game.id}`);
    location.replace(BACK);
    toast(tr("Deleted."));
  };

  const erase = (player) =>
    button({
      icon: "1F5D1",
      label: tr("Erase {name}", { name: player.name }),
      onclick: () => erasePlayer(player),
    });

  return (state, id) => {
    const game = detail.get(`/api/history/${id}`, stamp(state));
    if (!game || !gameOf(game.kind)) return page({ title: TITLE, back: BACK }, detail.trouble());
    const wasDeleted = ({ player_id: playerId, name }) =>
      playerId !== null && name !== ERASED_NAME && !state.players.some((each) => each.id === playerId);
    const played = Array.from(new Set(game.answers.concat(game.other_answers).map((answer) => answer.card)));
    return page(
      { title: gameOf(game.kind).names, picture: `/pictures/${game.kind}/cover.svg`, back: BACK },
      detail.trouble(),
      h(
        "div.card.stack.tight.centred.past-result",
        h("h2", outcome(game)),
        game.topic && h("p", picture(game.topic_label.picture), " ", game.topic_label.names),
        h("p.muted", moment(game.started_at)),
        scores(game),
      ),
      played.length > 0 && [
        h("h2", tr("Who said what")),
        h(
          "div.columns.past-rounds",
          played.map((card) => round(game, card, game.card_labels[card])),
        ),
      ],
      races(game),
      game.corrections.length > 0 && [
        h("h2", tr("Corrections")),
        h(
          "ol.card.past-corrections",
          game.corrections.map((each) => correction(game, each)),
        ),
      ],
      h(
        "div.row.centred",
        reportButton(game),
        game.status !== "playing" && [
          button({ icon: "close", label: tr("Delete this game"), onclick: () => remove(game) }),
          game.players.filter(wasDeleted).map(erase),
        ],
      ),
    );
  };
}

function round(game, id, card) {
  const claims = (player) => {
    const own = [
      ...game.answers.filter((answer) => answer.player_id === player.player_id),
      ...game.other_answers.filter((answer) => answer.seat === player.seat),
    ].filter((answer) => answer.card === id);
    return (
      own.length > 0 &&
      h(
        "div.row",
        face(player, game.kind),
        h("span.unseen", player.name),
        own.map((answer) => claim(game, answer)),
      )
    );
  };
  return h(
    "div.card.past-round",
    h("div.centred", picture(card.picture), h("h3", card.names)),
    h("div.stack.tight", game.players.map(claims)),
  );
}

function claim(game, { trait, correct, denied }) {
  const pad = game.pad_labels[trait];
  const said = denied ? tr("No to “{trait}”", { trait: pad.names }) : pad.names;
  const title = correct ? tr("{trait}: right", { trait: said }) : tr("{trait}: wrong", { trait: said });
  return h(
    "span.past-claim",
    { class: { right: correct, wrong: !correct, denied }, onclick: () => toast(title, pad.picture) },
    sign(pad, title),
    picture(correct ? "check" : "close"),
  );
}

function correction(game, { at_ms: atMs, names, args }) {
  const seated = (seat) => game.players.find((player) => player.seat === seat);
  const shown = (thing) => h("span", picture(thing.picture), " ", thing.names);
  const argument = ([name, value]) => {
    if (value === null) return null;
    if (seated(value)) return h("span", face(seated(value)), " ", seated(value).name);
    if (seated(name)) return h("span", face(seated(name)), " ", labelled(seated(name).name, value));
    if (typeof value !== "string") return h("span", picture("1F3B4"), ` ${value}`);
    return shown(game.pad_labels[value]);
  };
  const seconds = Math.floor(atMs / 1000);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return h(
    "li",
    h("div.row", h("span.badge", clock), h("strong", names), Object.entries(args).map(argument)),
  );
}
