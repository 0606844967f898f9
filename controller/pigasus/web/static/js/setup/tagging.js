// Tagging all of a game's pieces, or all of its mats: one touch each.

import { api, button, complain, gameOf, h, live, notice, page, picture, pieceOf, tr } from "../kit/index.js";
import { lease } from "./lease.js";
import { piecePicker, setsOf } from "./piece-picker.js";
import { piecesOf, progress, progressBar } from "./progress.js";
import { tagAction, tagPrompt, tagTaken, undoButton } from "./tag-prompt.js";

export const TAG_PIECES = tr("Tag the pieces");
export const TAG_MATS = tr("Tag the trait cards");
const INTRO = tr(
  "Put an NFC sticker on each piece. The tablet shows one piece after another, and you touch it to the centre. You can stop at any time and go on another day.",
);
const MATS_INTRO = tr(
  "Put a sticker on each trait card, and touch it to the centre when the tablet shows it. The table then sees where each card lies, and notices stacked chips.",
);
const PLAYABLE = tr("That is enough to play.");
const ANOTHER = tr("Holding another piece? Tap its picture.");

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
  if (done) return [picture("1F389", "", { class: "hero" }), h("h2.centred", tr("Every piece has its tag."))];
  const label = begun ? tr("Go on") : tr("Start");
  return [
    h("p", mats ? MATS_INTRO : INTRO),
    button({ icon: "play", label, look: "primary", onclick: start }),
  ];
}

function skipButton() {
  return button({
    icon: "skip",
    label: tr("Skip"),
    look: "small",
    onclick: tagAction("skip"),
  });
}

function whatNext(state, game, mats, done) {
  const play = button({
    icon: "play",
    label: tr("Let’s play"),
    look: "go",
    href: "#/",
  });
  if (mats && done) return play;
  if (mats) return button({ label: tr("Skip this step"), href: "#/setup" });
  if (!state.playable[game.id]) return null;
  const next =
    !progress(piecesOf(game, true)).done &&
    button({ icon: "next", label: TAG_MATS, href: `#/setup/mats/${game.id}` });
  return done ? [next, play] : notice({ picture: "1F389", text: PLAYABLE, look: "good" }, h("div", play));
}
