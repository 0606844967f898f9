// Where a card's answers come from. A family should know which ones to check against its booklet.

import { tr } from "../kit/index.js";

export const ORIGINS = {
  rulebook: {
    picture: "1F4D7",
    label: tr("Rulebook"),
    about: tr("These answers are the rulebook’s."),
  },
  "model-labelled": {
    picture: "1F916",
    label: tr("Model-labelled"),
    about: tr("An AI model chose these answers. If your booklet says otherwise, correct them here."),
  },
  computed: {
    picture: "1F9EE",
    label: tr("Computed"),
    about: tr("These answers are worked out from the number or the shape itself."),
  },
  own: {
    picture: "1F3E0",
    label: tr("Our own"),
    about: tr("These answers are your family’s."),
  },
};
