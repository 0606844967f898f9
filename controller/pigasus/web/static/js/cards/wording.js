// The sentences that speak of "animals" for the animals, and of "cards" for every other topic.

import { tr } from "../kit/index.js";

const FOR_CARDS = {
  newCard: tr("New card"),
  allIn: tr("Put all cards in the deck?"),
  allOut: tr("Take all cards out of the deck?"),
  noMatch: tr("No card has that name."),
  savedElsewhere: tr(
    "This card has been saved on another device since you opened it. Your names and answers would replace those.",
  ),
  sheetSteps: tr(
    "Download the sheet, add a row for each card or a column for each trait, and import it again.",
  ),
};

const FOR_ANIMALS = {
  newCard: tr("New animal"),
  allIn: tr("Put all animals in the deck?"),
  allOut: tr("Take all animals out of the deck?"),
  noMatch: tr("No animal has that name."),
  savedElsewhere: tr(
    "This animal has been saved on another device since you opened it. Your names and answers would replace those.",
  ),
  sheetSteps: tr(
    "Download the sheet, add a row for each animal and an x for what is true, and import it again.",
  ),
};

export const ANIMALS_ID = "animals";

export function isAnimals(deck) {
  return deck.id === ANIMALS_ID;
}

export function wordingFor(deck) {
  return isAnimals(deck) ? FOR_ANIMALS : FOR_CARDS;
}
