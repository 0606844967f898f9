// How far the table has come in telling a scoring.

import { live } from "/static/js/kit/index.js";

/**
 * Null unless a scoring is being told. `step` has how many chips have been `judged`, the `chips` whose verdict
 * is being said, and whether the missed traits are `revealed`. `pigs` are by seat, as far as it has come.
 */
export function scoringShown() {
  const { game, show } = live.state;
  const scoring = game.view.last;
  if (!show.step || !scoring) return null;
  const { judged, now, revealed } = show.step;
  const pigs = { ...scoring.before };
  scoring.chips.slice(0, judged).forEach((chip) => (pigs[chip.seat] = chip.pigs));
  const chips = scoring.chips.slice(judged - now, judged);
  return { scoring, pigs, step: { judged, chips, revealed: Boolean(revealed) } };
}
