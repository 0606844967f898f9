// Tagging all of a game's pieces, or a topic's cards, or the mats of either: one touch each.

import { onBench } from "../kit/bench.js";
import { api, button, complain, gameOf, h, live, notice, page, picture, pieceOf, tr } from "../kit/index.js";
import { lease } from "./lease.js";
import { piecePicker } from "./piece-picker.js";
import { only, piecesIn, setsFor, taggable, trouble } from "./pieces.js";
import { progress, progressBar } from "./progress.js";
import { tagAction, tagPrompt, tagTaken, undoButton } from "./tag-prompt.js";

export const TAG_MATS = tr("Tag the trait cards");
const INTRO = tr(
  "Put an NFC sticker on each piece. The tablet shows one piece after another, and you touch it to the centre. You can stop at any time and go on another day.",
);
const MATS_INTRO = tr(
  "Put a sticker on each trait card, and touch it to the centre when the tablet shows it. The table then sees where each card lies, and notices stacked chips.",
);
const BENCH_INTRO = tr(
  "Put an NFC sticker under each chip. The tablet shows one chip after another, and you touch it to a reader. Only the colours that play need stickers.",
);
const PLAYABLE = tr("That is enough to play.");
const ANOTHER = tr("Holding another piece? Tap its picture.");

/** What tagging these sets is called. They are no mats. */
export function taggingTitle(sets) {
  const all = (kind) => sets.every((set) => set.pieces[0].kind === kind);
  if (all("chip")) return tr("Tag the chips");
  return sets.every((set) => set.topic) ? tr("Tag the cards") : tr("Tag the pieces");
}

/**
 * `job` is {kind, mats, topic}. `first` is the id of the piece to begin with, at once. `from` is "topic" where
 * the topic's page led here.
 */
export function tagging(job, { first, from }) {
  const { kind, mats, topic } = job;
  const back = from === "topic" ? `#/cards/${topic}` : "#/setup";
  const matsAddress = ["#/setup/mats", kind, topic, from].filter(Boolean).join("/");
  const [loan, prompt, picker] = [lease(), tagPrompt(), piecePicker()];
  const own = ({ tagging: now }) =>
    now && now.job.kind === kind && now.job.mats === mats && now.job.topic === topic && !now.job.piece
      ? now
      : null;
  const start = () => loan.begin("tag", job);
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
    const head = { title: tr("Set up the table"), picture: "1F3F7", back };
    if (!taggable()) return page(head, trouble());
    const [sets, now] = [only(setsFor(job), mats), own(state)];
    const { tagged, all, done } = progress(piecesIn(sets));
    const asking = state.setup === "tag" && now && now.piece;
    return page(
      { ...head, title: mats ? TAG_MATS : taggingTitle(sets) },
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
          whatNext(state, job, { done, back, matsAddress }),
        ),
        h(
          "div.stack.tight",
          h("p.muted", ANOTHER),
          picker({
            sets,
            chosen: asking,
            ticks: true,
            onpick: (piece) => choose(piece.id),
          }),
        ),
      ),
    );
  }

  // The game itself may be on another topic than the one that is tagged.
  const pieces = () => {
    if (!taggable()) return [];
    const game = gameOf(kind);
    return topic || (game.topic && game.topic !== game.topics[0].id)
      ? piecesIn(only(setsFor(job), mats))
      : null;
  };

  return { usesReaders: true, pieces, render, happen: prompt.happen, close: loan.end };
}

function beforeStart({ mats, done, begun, start }) {
  if (done) return [picture("1F389", "", { class: "hero" }), h("h2.centred", tr("Every piece has its tag."))];
  const label = begun ? tr("Go on") : tr("Start");
  return [
    h("p", mats ? MATS_INTRO : onBench() ? BENCH_INTRO : INTRO),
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

function whatNext(state, { kind, mats, topic }, { done, back, matsAddress }) {
  const play = button({
    icon: "play",
    label: tr("Let’s play"),
    look: "go",
    href: "#/",
  });
  if (mats && done) return play;
  if (mats) return button({ label: tr("Skip this step"), href: back });
  if (!state.playable[kind]) return null;
  const next =
    !progress(piecesIn(only(setsFor({ kind, topic }), true))).done &&
    button({ icon: "next", label: TAG_MATS, href: matsAddress });
  if (done) return [next, play];
  // A topic's cards are dealt by the table until enough of them have tags, so it could be played all along.
  return topic ? null : notice({ picture: "1F389", text: PLAYABLE, look: "good" }, h("div", play));
}
