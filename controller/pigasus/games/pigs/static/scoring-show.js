// The scoring, chip by chip. The score is already stored: this only shows it, and may be skipped.

import { say, sound } from "/static/js/kit/index.js";
import { words } from "./messages.js";
import { trait, why } from "./pieces.js";
import * as messages from "./scoring-messages.js";

// However many chips there are, these add up to less than 20 seconds.
const OPENING_MS = 1000;
const ALL_CHIPS_MS = 10500;
const MISSED_MS = 3000;
const WHY_MS = 5000;
const LONGEST_CHIP_MS = 1700;
/** A step shorter than this has time for one word only. */
const SENTENCE_MS = 1250;
/** A step that is reached later than this was slept through. */
const LATE_MS = 1000;

/** The timed steps in which one round's scoring is shown and said. */
export class ScoringShow {
  constructor(scoring) {
    const { chips } = scoring;
    const chipMs = Math.min(LONGEST_CHIP_MS, ALL_CHIPS_MS / chips.length);
    const all = chips.length;
    this.scoring = scoring;
    this.steps = [
      { ms: OPENING_MS, judged: 0, message: () => messages.counting(scoring) },
      ...chips.map((chip, index) => ({
        ms: chipMs,
        judged: index + 1,
        chip,
        message: () => messages.judged(chip),
      })),
      { ms: MISSED_MS, judged: all, revealed: true, message: () => messages.missed(scoring) },
      why(scoring) && {
        ms: WHY_MS,
        judged: all,
        revealed: true,
        waits: true,
        message: () => messages.explained(scoring),
      },
    ].filter(Boolean);
    this.index = 0;
    this.stepBeganMs = Date.now();
    this.announce();
  }

  /** {judged: how many chips have been, chip: the one that is now, revealed: the missed traits, message()}. */
  get step() {
    return this.steps[this.index];
  }

  get over() {
    return !this.step;
  }

  /** Whether it has just been watched, and not slept through. */
  get watched() {
    return Date.now() - this.stepBeganMs < LATE_MS;
  }

  /** Whether it moved on. */
  advance() {
    const from = this.index;
    while (!this.over && Date.now() >= this.stepBeganMs + this.step.ms) {
      this.stepBeganMs += this.step.ms;
      this.index += 1;
    }
    if (this.index !== from && !this.over && this.watched) this.announce();
    return this.index !== from;
  }

  announce() {
    const { chip, ms, waits, message } = this.step;
    if (chip) sound(chip.correct ? "right" : "wrong", chip.correct && chip.seat);
    say(chip && ms < SENTENCE_MS ? trait(chip.trait).caption : words(message()), { after: waits });
  }

  /** The pigs by seat, as far as the scoring has come. */
  pigs() {
    const pigs = { ...this.scoring.before };
    this.scoring.chips.slice(0, this.step.judged).forEach((chip) => (pigs[chip.seat] = chip.pigs));
    return pigs;
  }
}
