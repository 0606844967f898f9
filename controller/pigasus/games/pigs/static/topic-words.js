// All that the page says in one way on the animals, and in another on any other topic. See topic_words.py.

import { gameOf, tr } from "/static/js/kit/index.js";

const ON_ANIMALS = {
  faceDown: "/pictures/common/unknown-animal.svg",
  tapToCorrect: tr("Tap the card that needs correcting."),
  takeChipOff: (colour) => tr("Take {colour}’s chip off this card?", { colour }),
  wonDeadHeat: (colour) => tr("A dead heat. {colour} got the card.", { colour }),
  touchedFirst: (colour) => tr("{colour} touched the card first.", { colour }),
  withinBar: tr(
    "Each chip very probably touched the card within its bar. The readers cannot tell more exactly.",
  ),
};

const ON_OTHER_TOPICS = {
  faceDown: "/pictures/common/unknown-card.svg",
  tapToCorrect: tr("Tap the place that needs correcting."),
  takeChipOff: (colour) => tr("Take {colour}’s chip off this place?", { colour }),
  wonDeadHeat: (colour) => tr("A dead heat. {colour} got the place.", { colour }),
  touchedFirst: (colour) => tr("{colour} touched down first.", { colour }),
  withinBar: tr("Each chip very probably touched down within its bar. The readers cannot tell more exactly."),
};

export function topicWords() {
  return gameOf("pigs").topic === "animals" ? ON_ANIMALS : ON_OTHER_TOPICS;
}
