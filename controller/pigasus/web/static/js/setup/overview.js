// The list of the set-up's steps, with what is done.

import { button, h, list, live, notice, page, picture, tile, tr, trIn, trPlural } from "../kit/index.js";
import { only, piecesIn, setsFor, taggable, trouble } from "./pieces.js";
import { countOf, progress } from "./progress.js";
import { TAG_MATS, taggingTitle } from "./tagging.js";
import { walkTitle } from "./walk.js";

const DONE = trIn("a step of the set-up", "Done");
const OPTIONAL = tr(
  "The chips are enough to play: the table deals cards that have no stickers. Tag the cards to turn them yourselves, and the trait cards for the table to see where they lie.",
);
const RESTORE = {
  href: "#/backups",
  picture: "1F4BE",
  label: tr("Restore a backup"),
};

/** For a new table that takes an old one's place. */
export function restoreButton() {
  return button({ icon: RESTORE.picture, label: RESTORE.label, href: RESTORE.href });
}

export function overview() {
  return {
    render: (state) =>
      page(
        { title: tr("Set up the table"), picture: "1F6E0" },
        !state.readers_live && noReaders(),
        h(
          "div.tiles.menu",
          step("pin", "1F511", tr("Parent’s PIN"), state.pin_set),
          step("walk", "1F463", walkTitle(), state.walked, halfWalked(state)),
          step("tablet", "1F4F1", tr("Prepare the tablet")),
          live.games.some((game) => game.pieces.some((piece) => piece.tagged))
            ? step("replace", "1F50D", tr("Replace a lost piece"))
            : tile(RESTORE),
        ),
        taggable() ? fitting().map((game) => forGame(state, game)) : trouble(),
        taggable() && otherTopics(),
        fitting().length < live.games.length && tooLarge(),
        fitting().some((game) => state.playable[game.id]) &&
          h(
            "div.row.centred",
            button({
              icon: "play",
              label: tr("Let’s play"),
              look: "go big",
              href: "#/",
            }),
          ),
      ),
  };
}

function halfWalked({ walk, readers }) {
  return walk && !walk.done && walk.places.length > 0 && countOf(walk.places.length, readers);
}

function noReaders() {
  const text = tr(
    "No reader answers yet. Check the cables and the power. Until then you can play on the screen.",
  );
  const label = tr("Play on screen");
  return notice(
    { picture: "1F50C", text, look: "warning" },
    h("div", button({ icon: "play", label, href: "#/" })),
  );
}

function step(path, source, label, done, note) {
  return tile({
    href: `#/setup/${path}`,
    picture: source,
    label,
    class: { done },
    note: note || (done && DONE),
  });
}

/** The set-up asks only for what these need. */
function fitting() {
  return live.games.filter((game) => game.fits);
}

function gameHeading(game, badge) {
  return h("div.row", picture(`/pictures/${game.id}/cover.svg`), h("h2.grow", game.names), badge);
}

function taggingStep(path, source, label, sets) {
  const { done, text } = progress(piecesIn(sets));
  return sets.length > 0 && step(path, source || sets[0].pieces[0].picture, label, done, text);
}

function forGame(state, game) {
  const sets = setsFor({ kind: game.id });
  const before = fitting().slice(0, fitting().indexOf(game));
  const earlier = before.flatMap((other) => setsFor({ kind: other.id }));
  const shared = sets.filter((set) => earlier.includes(set));
  const names = list(shared.map((set) => set.names));
  const pieces = only(sets, false);
  return h(
    "section.card.stack",
    { key: game.id },
    gameHeading(game, state.playable[game.id] && h("span.ready", tr("Enough is tagged"))),
    shared.length > 0 &&
      h("p.muted", tr("{names}: the same as above. One sticker serves every game.", { names })),
    sets.some((set) => set.topic) && h("p.muted", OPTIONAL),
    shared.length < sets.length &&
      h(
        "div.tiles.menu",
        taggingStep(`tag/${game.id}`, "1F3F7", taggingTitle(pieces), pieces),
        taggingStep(`mats/${game.id}`, null, TAG_MATS, only(sets, true)),
        game.traits.length > 0 && step(`layout/${game.id}`, "1F9ED", tr("Lay out the traits")),
      ),
  );
}

/** Their cards are put down only in a game that has cards of its first topic too. */
function otherTopics() {
  const game = fitting().find(({ id }) => setsFor({ kind: id }).some((set) => set.topic));
  const tiles = ({ id: topic, names, picture: cover }) => {
    const [sets, path] = [setsFor({ topic }), `${game.id}/${topic}`];
    return [
      taggingStep(`cards/${path}`, cover, tr("{topic}: cards", { topic: names }), only(sets, false)),
      taggingStep(`mats/${path}`, null, tr("{topic}: trait cards", { topic: names }), only(sets, true)),
    ];
  };
  return (
    game &&
    h(
      "section.card.stack",
      { key: "topics" },
      h(
        "div.row",
        picture("1F3F7"),
        h("h2.grow", tr("Stickers for other topics")),
        h("span.badge", tr("Optional")),
      ),
      h("div.tiles.menu", game.topics.slice(1).map(tiles)),
    )
  );
}

function tooLarge() {
  const needs = (game) => h("span.badge", trPlural("Needs {n} reader", "Needs {n} readers", game.readers));
  return h(
    "section.card.stack.tight",
    { key: "too-large" },
    live.games.filter((game) => !game.fits).map((game) => gameHeading(game, needs(game))),
    h("p.muted", tr("Until the table has grown, such a game is played on the screen and needs no set-up.")),
  );
}
