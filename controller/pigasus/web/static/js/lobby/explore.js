// Cards and traits tell about themselves: when they are put on the table between games, or tapped here.

import { closeDialogs } from "../kit/dialogs.js";
import { fetched } from "../kit/fetched.js";
import { dialog, gameOf, h, live, page, picture, say, sound, t, tile, tr } from "../kit/index.js";
import { withTopicTags } from "../kit/name-tags.js";

const EXAMPLES = 8;
const ORIGINS = {
  rulebook: tr("Answers from the rulebook"),
  "model-labelled": tr("Model-labelled answers, which a parent can change"),
  computed: tr("Computed answers"),
  own: tr("Your family’s own answers"),
};

/** For an `explore` happening. The table itself says what there is to say. */
export function explore({ game: kind, piece: id, pad }) {
  const game = gameOf(kind);
  const piece = game.pieces.find((other) => other.id === id);
  const trait = pad || (piece && piece.pad);
  if (trait && game.pads[trait]) tellOfPad(game, trait, false);
  else if (piece && piece.kind === "card") tellOfCard(game, piece, false);
}

/** `said` follows the name aloud. `beside` is drawn next to the picture, and `below` under both. */
function tell(thing, { said, beside, below }, aloud) {
  closeDialogs();
  const sentences = [thing.names, ...said].filter(Boolean).map((text) => t(text).replace(/([^.!?])$/, "$1."));
  if (aloud) {
    sound("card");
    say(sentences.join(" "));
  }
  const portrait = () => h("div.portrait-picture", picture(thing.picture));
  const body = () => [h("div.portrait", portrait(), h("div.stack", beside())), below && below()];
  dialog({ title: thing.names, body, wide: true });
}

function tellOfCard(game, piece, aloud = true) {
  const card = game.cards[piece.id];
  if (!card)
    return tell(piece, { said: [piece.about], beside: () => h("p.portrait-about", piece.about) }, aloud);
  const traits = game.traits.filter((trait) => card.traits.includes(trait));
  const whys = Object.keys(card.why).filter((trait) => game.pads[trait]);
  const reason = (trait) =>
    h(
      "button.portrait-why",
      { type: "button", class: { untrue: !traits.includes(trait) }, onclick: () => say(card.why[trait]) },
      picture(game.pads[trait].picture),
      picture(traits.includes(trait) ? "check" : "close"),
      h("span", card.why[trait]),
    );
  return tell(
    piece,
    {
      said: [...traits.map((trait) => game.pads[trait].names), card.why[whys[0]]],
      beside: () =>
        h(
          "div.tiles.small",
          traits.map((trait) => padTile(game, trait)),
        ),
      below: () => h("div.stack.tight", whys.map(reason), h("p.muted.centred", ORIGINS[card.origin])),
    },
    aloud,
  );
}

function tellOfPad(game, id, aloud = true) {
  const pad = game.pads[id];
  const examples = game.pieces.filter(
    (piece) => game.cards[piece.id] && game.cards[piece.id].traits.includes(id),
  );
  const beside = () => [
    h("p.portrait-about", pad.about),
    h(
      "div.tiles.small",
      examples.slice(0, EXAMPLES).map((piece) => cardTile(game, piece)),
    ),
  ];
  tell(pad, { said: [pad.about], beside }, aloud);
}

function padTile(game, id) {
  return tile({
    key: id,
    picture: game.pads[id].picture,
    label: game.pads[id].names,
    onclick: () => tellOfPad(game, id),
  });
}

function cardTile(game, piece) {
  return tile({
    key: piece.id,
    picture: piece.picture,
    label: piece.names,
    onclick: () => tellOfCard(game, piece),
  });
}

/** Copies of one card, which have the same name and the same words, are shown once. */
function cardsOf(game) {
  const key = (piece) => (piece.id in game.cards ? piece.id : JSON.stringify([piece.names, piece.about]));
  const cards = game.pieces.filter((piece) => piece.kind === "card");
  return Array.from(new Map(cards.map((piece) => [key(piece), piece])).values());
}

export default function openExplorer() {
  say(tr("Tap a picture, and I will tell you about it."));
  const topic = fetched(withTopicTags);
  const head = { title: tr("Explore"), picture: "1F50D" };
  const render = (state, [kind]) => {
    const chosen = gameOf(kind) || live.games[0];
    // A game may play only some of its topic's traits, or have no pieces for its cards.
    const game = chosen.topic
      ? topic.get(`/api/games/${chosen.id}/topic`, `${state.run} ${state.catalogue}`)
      : chosen;
    if (!game) return page(head, topic.trouble());
    const cards = cardsOf(game);
    return page(
      head,
      cards.length > 0 &&
        h(
          "div.tiles.small.gallery",
          cards.map((piece) => cardTile(game, piece)),
        ),
      game.traits.length > 0 && [
        h("h2", tr("Traits")),
        h(
          "div.tiles.small.gallery",
          game.traits.map((trait) => padTile(game, trait)),
        ),
      ],
    );
  };
  return { render, happen: (happening) => happening.kind === "explore" && explore(happening) };
}
