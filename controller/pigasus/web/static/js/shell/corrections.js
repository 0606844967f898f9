// The dialog called “The parent’s hand”: corrections in mid-game. The PIN is good, and the game waits, until it closes.

import {
  api,
  button,
  command,
  confirm,
  dialog,
  gameOf,
  h,
  live,
  notice,
  picture,
  sickReaders,
  tile,
  tr,
  unlock,
} from "../kit/index.js";
import { needsPin, whileUnlocked } from "../kit/lock.js";
import { whilePaused } from "./pause.js";

// The state that follows a correction arrives about as late as the reply to it.
const OWN_CHANGE_MS = 1000;

export function openCorrections(view) {
  return whilePaused(() =>
    whileUnlocked(async () => {
      if (needsPin()) await unlock();
      await correctionsDialog(view);
    }),
  );
}

/** The moment of the game that the parent has in view. Real pieces can move the game on behind the dialog. */
class ParentsHand {
  constructor() {
    this.moment = live.state.game.moment;
    this.followUntilMs = 0;
    this.close = null;
  }

  /** False once the game has moved on by anything but this parent's corrections. */
  get isCurrent() {
    if (Date.now() < this.followUntilMs) this.follow();
    return this.moment === live.state.game.moment;
  }

  follow() {
    this.moment = live.state.game.moment;
  }

  /** Runs a request that changes the game. */
  async change(send) {
    this.followUntilMs = Infinity;
    try {
      await send();
      this.followUntilMs = Date.now() + OWN_CHANGE_MS;
    } catch (error) {
      this.followUntilMs = 0;
      throw error;
    }
  }

  /** Resolves to whether it was done. */
  async correct(name, args = {}, question = null) {
    const { moment } = this;
    if (question && !(await confirm(question))) return false;
    await this.change(() => command(name, args, { moment }));
    return true;
  }
}

function movedOn(hand) {
  const text = tr("The game has moved on meanwhile.");
  const label = tr("Show it");
  return [
    notice({ picture: "1F440", text }),
    h("div.row.centred", button({ key: "moved-on", icon: "check", label, onclick: () => hand.follow() })),
  ];
}

function correctionsDialog(view) {
  const hand = new ParentsHand();
  const body = (close) => {
    const { state } = live;
    if (!state.game) return void Promise.resolve().then(close);
    if (!hand.isCurrent) return movedOn(hand);
    hand.close = close;
    const undo = view.undoQuestion && view.undoQuestion(state);
    return [
      deadReaders(state, hand),
      view.corrections && view.corrections(state, hand),
      h(
        "div.row.centred",
        view.undoQuestion &&
          button({
            icon: "undo",
            label: tr("Undo"),
            disabled: !undo,
            onclick: () => hand.correct("undo", {}, { ...undo, yes: tr("Take it back") }),
          }),
        !state.game.on_screen &&
          button({
            icon: "1F50E",
            label: tr("A piece is lost"),
            href: "#/setup/replace",
          }),
        !state.game.finished &&
          button({
            icon: "1F6D1",
            label: tr("Abandon the game"),
            onclick: abandon,
          }),
      ),
    ];
  };
  return dialog({
    title: tr("The parent’s hand"),
    picture: "270B",
    body,
    wide: true,
  });
}

async function abandon() {
  const sure = await confirm({
    title: tr("Abandon this game?"),
    text: tr("Nobody wins, and it cannot be taken up again."),
    yes: tr("Abandon"),
  });
  if (sure) await api("POST", "/api/game/abandon");
}

function deadReaders(state, hand) {
  const game = gameOf(state.game.kind);
  // In a game with chips only the centre takes cards, and the game's own corrections place the chips.
  const chips = game.pieces.some((piece) => piece.kind === "chip");
  const pads = sickReaders()
    .filter(({ position }) => !chips || position === 0)
    .map(({ position }) => state.game.ring[position])
    .filter(Boolean);
  const cards = game.pieces.some((piece) => piece.kind === "card");
  if (!pads.length || !cards || state.game.finished) return null;
  return h(
    "section.card.stack.tight",
    h("h3", picture("1FA79"), " ", tr("Play a card whose reader is out")),
    h(
      "div.tiles.small",
      pads.map((pad) =>
        tile({
          key: pad,
          picture: game.pads[pad].picture,
          label: game.pads[pad].names,
          onclick: () => playOn(game, pad, hand),
        }),
      ),
    ),
  );
}

function playOn(game, pad, hand) {
  const { names, picture: source } = game.pads[pad];
  const option = (piece, close) => {
    const onclick = () =>
      hand.change(() => api("POST", "/api/game/place", { piece: piece.id, pad })).then(close);
    return tile({ key: piece.id, picture: piece.picture, label: piece.names, onclick });
  };
  const cards = game.pieces.filter((piece) => piece.kind === "card");
  dialog({
    title: tr("What lies on “{name}”?", { name: names }),
    picture: source,
    wide: true,
    body: (close) =>
      h(
        "div.tiles.small",
        cards.map((piece) => option(piece, close)),
      ),
  });
}
