// The list of the set-up's steps, with what is done.

import { button, h, list, live, notice, page, picture, tile, tr, trIn, trPlural } from "../kit/index.js";
import { countOf, piecesOf, progress } from "./progress.js";
import { TAG_MATS, TAG_PIECES } from "./tagging.js";

const DONE = trIn("a step of the set-up", "Done");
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
          step("walk", "1F463", tr("Walk the ring"), state.walked, halfWalked(state)),
          step("tablet", "1F4F1", tr("Prepare the tablet")),
          live.games.some((game) => game.pieces.some((piece) => piece.tagged))
            ? step("replace", "1F50D", tr("Replace a lost piece"))
            : tile(RESTORE),
        ),
        live.games.map((game) => forGame(state, game)),
        live.games.some((game) => state.playable[game.id]) &&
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

function forGame(state, game) {
  const pieces = progress(piecesOf(game, false));
  const mats = progress(piecesOf(game, true));
  const own = (name) => `${name}/${game.id}`;
  return h(
    "section.card.stack",
    { key: game.id },
    h(
      "div.row",
      picture(`/pictures/${game.id}/cover.svg`),
      h("h2.grow", game.names),
      game.fits
        ? state.playable[game.id] && h("span.ready", tr("Enough is tagged"))
        : h("span.badge", trPlural("Needs {n} reader", "Needs {n} readers", game.readers)),
    ),
    sharedPieces(game),
    h(
      "div.tiles.menu",
      step(own("tag"), "1F3F7", TAG_PIECES, pieces.done, pieces.text),
      mats.all > 0 && step(own("mats"), piecesOf(game, true)[0].picture, TAG_MATS, mats.done, mats.text),
      game.traits.length > 0 && step(own("layout"), "1F9ED", tr("Lay out the traits")),
    ),
  );
}

function sharedPieces(game) {
  const earlier = live.games.slice(0, live.games.indexOf(game)).flatMap((other) => other.piece_sets);
  const shared = game.piece_sets.filter(({ id }) => earlier.some((set) => set.id === id));
  const names = list(shared.map((set) => set.names));
  const text = tr("{names}: the same as above. One sticker serves every game.", { names });
  return shared.length > 0 && h("p.muted", text);
}
