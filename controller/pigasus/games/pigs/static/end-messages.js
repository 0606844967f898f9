// What the table tells the players when the game is over. messages.js describes a message.

import { face, list, live, picture, playerAt } from "/static/js/kit/index.js";
import { PIGLET, offersTieBreak, signed } from "./pieces.js";

export function afterTheGame(view) {
  return offersTieBreak(view) ? level() : tieBroken(view) || wellPlayed();
}

function wellPlayed() {
  return {
    pictures: [picture(PIGLET), picture("1F389")],
    text: { en: "Well played, everybody!", de: "Gut gespielt, alle zusammen!" },
  };
}

/** The winner of a tie-break can end with fewer pigs than somebody who only watched it. */
function tieBroken(view) {
  const { winners } = live.state.game;
  if (!view.tie_broken.length || winners.length !== 1) return null;
  const { name } = playerAt(winners[0]);
  const who = list(view.tie_broken.map((seat) => playerAt(seat).name));
  return {
    pictures: [signed(face(playerAt(winners[0])), "1F3C1")],
    text: { en: `${name} has won the tie-break.`, de: `${name} hat das Stechen gewonnen.` },
    note: {
      en: `${who} were level in front, so only they could win.`,
      de: `${who} lagen gleichauf vorn, also konnten nur sie gewinnen.`,
    },
    seat: winners[0],
  };
}

function level() {
  return {
    pictures: [picture("1F91D")],
    text: { en: "You are level!", de: "Gleichstand!" },
    note: {
      en: "Share the win, or play a tie-break: one more animal decides.",
      de: "Teilt den Sieg, oder spielt ein Stechen: Ein Tier entscheidet.",
    },
  };
}

export function ending({ together, last }, winners) {
  if (!together || !last || last.practice) return undefined;
  return winners.length
    ? { en: "You beat the table together!", de: "Ihr habt zusammen den Tisch besiegt!" }
    : { en: "The table wins this time.", de: "Diesmal gewinnt der Tisch." };
}
