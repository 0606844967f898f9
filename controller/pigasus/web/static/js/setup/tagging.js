// Tagging all of a game's pieces, or all of its mats: one touch each.

import { api, button, complain, gameOf, h, live, notice, page, picture, pieceOf } from "../kit/index.js";
import { lease } from "./lease.js";
import { piecePicker, setsOf } from "./piece-picker.js";
import { piecesOf, progress, progressBar } from "./progress.js";
import { tagAction, tagPrompt, tagTaken, undoButton } from "./tag-prompt.js";

export const TAG_PIECES = { en: "Tag the pieces", de: "Teile anlernen" };
export const TAG_MATS = { en: "Tag the trait cards", de: "Merkmalskarten anlernen" };
const INTRO = {
  en: "Put an NFC sticker on each piece. The tablet shows one piece after another, and you touch it to the centre. You can stop at any time and go on another day.",
  de: "Kleb auf jedes Teil einen NFC-Aufkleber. Das Tablet zeigt ein Teil nach dem anderen, und du legst es kurz in die Mitte. Du kannst jederzeit aufhören und später weitermachen.",
};
const MATS_INTRO = {
  en: "Put a sticker on each trait card, and touch it to the centre when the tablet shows it. The table then sees where each card lies, and notices stacked chips.",
  de: "Kleb auf jede Merkmalskarte einen Aufkleber, und leg sie in die Mitte, wenn das Tablet sie zeigt. Dann sieht der Tisch, wo jede Karte liegt, und bemerkt gestapelte Chips.",
};
const PLAYABLE = { en: "That is enough to play.", de: "Das reicht schon zum Spielen." };
const ANOTHER = {
  en: "Holding another piece? Tap its picture.",
  de: "Ein anderes Teil in der Hand? Tipp sein Bild an.",
};

/** `first` is the id of the piece to begin with, at once. */
export function tagging({ kind, mats }, first) {
  const [loan, prompt, picker] = [lease(), tagPrompt(), piecePicker()];
  const own = ({ tagging: now }) =>
    now && now.job.kind === kind && now.job.mats === mats && !now.job.piece ? now : null;
  const start = () => loan.begin("tag", { kind, mats });
  const choose = async (piece) => {
    await start();
    await api("PUT", "/api/setup/tag", { piece });
  };
  const undo = async () => {
    await tagAction("undo")();
    await start();
  };

  const before = own(live.state);
  if (first && !pieceOf(first).tagged) choose(first).catch(complain);
  else if (before && before.piece && !live.state.setup) start().catch(complain);

  function render(state) {
    const [game, now] = [gameOf(kind), own(state)];
    const { tagged, all, done } = progress(piecesOf(game, mats));
    const asking = state.setup === "tag" && now && now.piece;
    return page(
      { title: mats ? TAG_MATS : TAG_PIECES, picture: "1F3F7", back: "#/setup" },
      progressBar(tagged, all),
      h(
        "div.columns.setup-columns",
        h(
          "div.card.stack",
          asking ? prompt.render(state, now) : beforeStart({ mats, done, begun: tagged > 0, start }),
          now && tagTaken(now, choose),
          now &&
            (asking || now.can_undo) &&
            h("div.row.centred", undoButton(now, undo), asking && skipButton()),
          whatNext(state, game, mats, done),
        ),
        h(
          "div.stack.tight",
          h("p.muted", ANOTHER),
          picker({
            sets: setsOf([game], (piece) => (piece.kind === "mat") === mats),
            chosen: asking,
            ticks: true,
            onpick: (piece) => choose(piece.id),
          }),
        ),
      ),
    );
  }

  return { usesReaders: true, render, happen: prompt.happen, close: loan.end };
}

function beforeStart({ mats, done, begun, start }) {
  if (done)
    return [
      picture("1F389", "", { class: "hero" }),
      h("h2.centred", { en: "Every piece has its tag.", de: "Alle Teile sind angelernt." }),
    ];
  const label = begun ? { en: "Go on", de: "Weitermachen" } : { en: "Start", de: "Anfangen" };
  return [
    h("p", mats ? MATS_INTRO : INTRO),
    button({ icon: "play", label, look: "primary", onclick: start }),
  ];
}

function skipButton() {
  return button({
    icon: "skip",
    label: { en: "Skip", de: "Überspringen" },
    look: "small",
    onclick: tagAction("skip"),
  });
}

function whatNext(state, game, mats, done) {
  const play = button({
    icon: "play",
    label: { en: "Let’s play", de: "Los geht’s" },
    look: "go",
    href: "#/",
  });
  if (mats && done) return play;
  if (mats)
    return button({ label: { en: "Skip this step", de: "Diesen Schritt auslassen" }, href: "#/setup" });
  if (!state.playable[game.id]) return null;
  const next =
    !progress(piecesOf(game, true)).done &&
    button({ icon: "next", label: TAG_MATS, href: `#/setup/mats/${game.id}` });
  return done ? [next, play] : notice({ picture: "1F389", text: PLAYABLE, look: "good" }, h("div", play));
}
