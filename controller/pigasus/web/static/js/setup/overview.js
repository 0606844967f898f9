// The list of the set-up's steps, with what is done.

import { button, h, list, live, notice, page, picture, tile } from "../kit/index.js";
import { countOf, piecesOf, progress } from "./progress.js";
import { TAG_MATS, TAG_PIECES } from "./tagging.js";

const DONE = { en: "Done", de: "Erledigt" };
const RESTORE = {
  href: "#/backups",
  picture: "1F4BE",
  label: { en: "Restore a backup", de: "Sicherung zurückholen" },
};

/** For a new table that takes an old one's place. */
export function restoreButton() {
  return button({ icon: RESTORE.picture, label: RESTORE.label, href: RESTORE.href });
}

export function overview() {
  return {
    render: (state) =>
      page(
        { title: { en: "Set up the table", de: "Den Tisch einrichten" }, picture: "1F6E0" },
        !state.readers_live && noReaders(),
        h(
          "div.tiles.menu",
          step("pin", "1F511", { en: "Parent’s PIN", de: "Eltern-PIN" }, state.pin_set),
          step(
            "walk",
            "1F463",
            { en: "Walk the ring", de: "Den Kreis ablaufen" },
            state.walked,
            halfWalked(state),
          ),
          step("tablet", "1F4F1", { en: "Prepare the tablet", de: "Das Tablet vorbereiten" }),
          live.games.some((game) => game.pieces.some((piece) => piece.tagged))
            ? step("replace", "1F50D", { en: "Replace a lost piece", de: "Verlorenes ersetzen" })
            : tile(RESTORE),
        ),
        live.games.map((game) => forGame(state, game)),
        live.games.some((game) => state.playable[game.id]) &&
          h(
            "div.row.centred",
            button({
              icon: "play",
              label: { en: "Let’s play", de: "Los geht’s" },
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
  const text = {
    en: "No reader answers yet. Check the cables and the power. Until then you can play on the screen.",
    de: "Noch antwortet kein Leser. Prüfe Kabel und Strom. Bis dahin könnt ihr am Bildschirm spielen.",
  };
  const label = { en: "Play on screen", de: "Am Bildschirm spielen" };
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
        ? state.playable[game.id] && h("span.ready", { en: "Enough is tagged", de: "Genug angelernt" })
        : h("span.badge", { en: `Needs ${game.readers} readers`, de: `Braucht ${game.readers} Leser` }),
    ),
    sharedPieces(game),
    h(
      "div.tiles.menu",
      step(own("tag"), "1F3F7", TAG_PIECES, pieces.done, pieces.text),
      mats.all > 0 && step(own("mats"), piecesOf(game, true)[0].picture, TAG_MATS, mats.done, mats.text),
      game.traits.length > 0 &&
        step(own("layout"), "1F9ED", { en: "Lay out the traits", de: "Merkmale auslegen" }),
    ),
  );
}

function sharedPieces(game) {
  const earlier = live.games.slice(0, live.games.indexOf(game)).flatMap((other) => other.piece_sets);
  const shared = game.piece_sets.filter(({ id }) => earlier.some((set) => set.id === id));
  const names = list(shared.map((set) => set.names));
  const text = {
    en: `${names}: the same as above. One sticker serves every game.`,
    de: `${names}: dieselben wie oben. Ein Aufkleber gilt für alle Spiele.`,
  };
  return shared.length > 0 && h("p.muted", text);
}
