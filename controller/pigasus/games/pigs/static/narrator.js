// What the table says and shows as things happen. What was missed in sleep is never made up for.

import { cheer, hush, live, redraw, say, sound, t } from "/static/js/kit/index.js";
import { countdown, wait } from "./countdown.js";
import { ending } from "./end-messages.js";
import * as messages from "./messages.js";
import { closePhotoFinish } from "./photo-finish.js";
import { ScoringShow } from "./scoring-show.js";
import { animal, offersTieBreak } from "./pieces.js";

const TICK_MS = 100;
const NEW_TURN_MS = 1200;
const NEWS_MS = 4500;

/** Decides what is said, and which message the speech bubble shows. */
export class Narrator {
  constructor() {
    /** The scoring that is being shown. */
    this.show = null;
    /** A message that stays for a few seconds: {message(), untilMs, lastsOneTurn}. */
    this.news = null;
    /** A scoring that the next animal brought about. It is told once that animal has been named. */
    this.inPassing = null;
    this.counted = null;
    this.waits = {};
    this.releasedMs = 0;
    this.interrupted = this.view.interrupted;
    this.timer = setInterval(() => this.tick(), TICK_MS);
    if (!live.state.game.finished) this.whatNext();
  }

  get view() {
    return live.state.game.view;
  }

  close() {
    clearInterval(this.timer);
  }

  message() {
    if (this.show) return this.show.step.message();
    return messages.urgent(this.view) || (this.news && this.news.message()) || messages.standing(this.view);
  }

  happen(event) {
    const { kind, seat, trait } = event;
    if (kind === "opened") this.open(event);
    else if (kind === "touched") sound("click", seat);
    else if (kind === "race") this.tell(() => messages.raced(event, trait, this.view));
    else if (kind === "chip-ignored") this.ignoreChip(event);
    else if (kind === "animal-ignored") this.tell(() => messages.animalIgnored(event), "refused");
    else if (kind === "masked") this.speak(messages.masked(trait));
    else if (kind === "turn") this.handOn();
    else if (kind === "corrected") this.tell(() => messages.corrected(event));
    else if (kind === "correction-undone") this.tell(() => messages.correctionUndone(event));
    else if (kind === "dropped") this.tell(() => messages.dropped(seat));
    else if (kind === "kept-open") this.speak(messages.keptOpen(event.pads));
    else if (kind === "end-asked") this.tell(() => messages.endAsked(event), "refused");
    else if (kind === "scored") this.score(event);
    else if (kind === "finished" && !this.show) this.whatNext();
    else if (kind === "undone" || kind === "tie-break") this.skip();
  }

  ignoreChip({ reason, seat, trait }) {
    this.tell(() => messages.chipIgnored(reason, seat, trait), "refused");
    this.news.lastsOneTurn = reason === "out-of-turn";
  }

  /** For a moment nobody can pass, so that one child's second tap is not taken for the next child's. */
  handOn() {
    if (this.news && this.news.lastsOneTurn) this.news = null;
    if (this.view.turn) this.speak(messages.turn(this.view), true);
    this.turnIsNew = true;
    clearTimeout(this.turnTimer);
    this.turnTimer = setTimeout(() => {
      this.turnIsNew = false;
      redraw();
    }, NEW_TURN_MS);
  }

  score(scoring) {
    this.news = null;
    if (scoring.closed_by === "next-animal" && this.view.phase === "round") this.inPassing = scoring;
    else this.show = new ScoringShow(scoring);
  }

  open({ animal: id, early }) {
    this.show = this.news = null;
    closePhotoFinish();
    sound("card");
    say(`${t(animal(id).names)}!`);
    if (messages.headStart(this.view)) this.speak(messages.headStart(this.view), true);
    else if (early.length) this.speak(messages.standing(this.view), true);
    else if (!this.view.last) this.speak(messages.opened(), true);
    const scoring = this.inPassing;
    this.inPassing = null;
    if (scoring) this.tell(() => messages.scoredInPassing(scoring), null, true);
  }

  speak(message, after = false) {
    say(messages.words(message), { after });
  }

  tell(message, tune, after = false) {
    if (!message()) return;
    if (tune) sound(tune);
    this.speak(message(), after);
    this.news = { message, untilMs: Date.now() + NEWS_MS };
  }

  skip() {
    this.show = this.news = null;
    hush();
    this.whatNext();
  }

  whatNext() {
    const { finished, winners } = live.state.game;
    if (finished) cheer(ending(this.view, winners));
    if (!finished || offersTieBreak(this.view) || this.view.tie_broken.length)
      this.speak(messages.standing(this.view), true);
  }

  tick() {
    const moved = [this.moveShow(), this.ageNews(), this.count(), this.release()];
    if (this.view.interrupted && !this.interrupted) this.speak(messages.interrupted());
    this.interrupted = this.view.interrupted;
    if (moved.includes(true)) redraw();
  }

  moveShow() {
    const { show } = this;
    if (!show) return false;
    // A tablet that lost its connection has not heard that the game went on.
    const overtaken =
      this.view.phase === "round" || !this.view.last || this.view.last.at_us !== show.scoring.at_us;
    const moved = overtaken || show.advance();
    if (overtaken || show.over) this.show = null;
    if (show.over && show.watched) this.whatNext();
    return moved;
  }

  ageNews() {
    if (!this.news || Date.now() < this.news.untilMs) return false;
    this.news = null;
    return true;
  }

  count() {
    const count = countdown(this.view);
    const seconds = count && count.seconds;
    if (seconds === this.counted) return false;
    this.counted = seconds;
    if (seconds && count.aloud) {
      sound("tick");
      say(seconds);
    }
    return true;
  }

  /** Calls "go" for the seats whose wait has just run out. */
  release() {
    const before = this.waits;
    const awake = Date.now() - this.releasedMs < NEWS_MS;
    this.releasedMs = Date.now();
    const seats = Object.keys(this.view.waits);
    this.waits = {};
    seats.forEach((seat) => (this.waits[seat] = wait(this.view, seat)));
    const free = seats.filter((seat) => awake && before[seat] > 0 && this.waits[seat] === 0);
    if (free.length) this.tell(() => messages.go(free), "card");
    return seats.some((seat) => before[seat] !== this.waits[seat]);
  }
}
