// The dance floor: the classes in the middle, and each player's lines growing away from them.

import {
  face,
  h,
  lightAt,
  list,
  picture,
  pieceOf,
  playerAt,
  say,
  seatColours,
  shrinkToFit,
  tr,
} from "/static/js/kit/index.js";
import { CENTRE, DISCARD, art, backs, card, classNames, otherSeat } from "./cards.js";
import { heldCard, markedPads } from "./hand.js";
import { GOAL, goalPictures } from "./help.js";

const LARGEST_CARD_PX = 132;
const SMALLEST_NUMBER_PX = 13;
const MIDDLE = tr("The middle");

export function classes(state) {
  const { view } = state.game;
  const badge = (name) => {
    const open = view.open.includes(name);
    return h(
      "span.class-badge",
      {
        key: name,
        class: { [`of-${name}`]: true, open },
        // The label stands for both of its lines and for the middle, so it takes any card of its class.
        "data-pad": state.virtual_table && view.turn && (view.choosing ? CENTRE : `${view.turn}-${name}`),
        "data-or-pads": `${CENTRE} ${otherSeat(view.turn)}-${name}`,
      },
      picture(art(`class-${name}`)),
      h("span.class-name", classNames(name)),
      !open && picture("1F4A4", tr("not open"), { class: "class-asleep" }),
    );
  };
  return h(
    "div.classes",
    h("div.class-row", view.classes.map(badge)),
    pad(state, "middle", CENTRE, MIDDLE, {}, picture(art(CENTRE))),
  );
}

/** `message` is {pictures, text, draw, look}, or null. `refuse(why)` explains a wrong choice in a transfer. */
export function side(state, seat, { look, message, tools, refuse }) {
  const { view, scores } = state.game;
  const player = playerAt(seat);
  const discard = tr("{name}: discard", { name: player.name });
  return h(
    "section.side",
    {
      key: seat,
      "aria-label": player.name,
      class: { moves: view.turn === seat, ...look },
      style: seatColours(seat),
      "data-owner": seat,
    },
    h(
      "div.lines",
      h(
        "div.doors",
        view.classes.map((name) => line(state, seat, name, refuse)),
        goal(state, seat),
      ),
      h(
        "div.piles",
        h("span.pile", backs(view.deck, deckLabel(view.deck)), h("small", tr("Deck"))),
        pad(state, "discard", `${seat}-${DISCARD}`, discard, {}, [
          picture(art(DISCARD)),
          h("small", tr("Discard")),
        ]),
      ),
    ),
    h(
      "div.player-bar",
      face(player),
      h("div.who", h("strong.player-name", player.name), hand(view, seat)),
      h("strong.total", { key: scores[seat], title: tr("Points") }, scores[seat]),
      bubble(message),
      tools && h("div.floor-tools", tools),
    ),
  );
}

/** Until the game is under way, the waiting player's empty lines have room for its goal. */
function goal({ game: { view }, virtual_table: onScreen }, seat) {
  const inUse = (door) =>
    view.lines[door].cards.length > 0 || view.lines[door].locked || markedPads(view.turn).includes(door);
  const early = onScreen && view.moves < 2 && view.turn === otherSeat(seat);
  const shown = early && !view.classes.some((name) => inUse(`${seat}-${name}`));
  return (
    shown && h("div.goal", { ondraw: shrinkToFit }, h("span.rule-pictures", goalPictures()), h("p", GOAL))
  );
}

function hand(view, seat) {
  const count = view.hands[seat];
  const label = tr("Cards in hand: {count}", { count });
  return h(
    "span.hand",
    h(
      "span.fan",
      { role: "img", "aria-label": label, title: label },
      Array.from({ length: Math.min(count, 8) }, () => h("i")),
    ),
    view.stolen[seat] && card(view.stolen[seat]),
  );
}

function deckLabel(count) {
  return tr("Cards in the deck: {count}", { count });
}

/** A tap says it again. */
function bubble(message) {
  if (!message) return h("div.bubble.empty");
  return h(
    "button.bubble",
    { key: message.text.en, type: "button", class: message.look, onclick: () => say(message.text) },
    h("span.bubble-pictures", message.pictures),
    h("span.bubble-words", { ondraw: shrinkToFit }, message.text),
    message.draw && h("span.draw", backs("+1", message.draw), h("span", message.draw)),
  );
}

function line(state, seat, name, refuse) {
  const { view } = state.game;
  const door = `${seat}-${name}`;
  const { cards, locked, fed, cut } = view.lines[door];
  const dancer = ({ piece, points }, index) => {
    const takeable = view.takeable.includes(piece);
    const look = {
      takeable,
      held: piece === heldCard(),
      dimmed: view.choosing && seat !== view.turn && !takeable,
      newest: Boolean(view.last) && view.last.piece === piece,
      waiting: fed && index === cards.length - 1,
      eaten: !points && index < cards.length - 1,
    };
    const doubled = points > pieceOf(piece).facts.number;
    const why = state.virtual_table && view.untakeable.find((each) => each.piece === piece);
    return card(piece, {
      doubled,
      look,
      "data-piece": takeable && piece,
      onclick: why ? () => refuse(why) : state.virtual_table ? null : () => say(pieceOf(piece).names),
    });
  };
  const owner = playerAt(seat).name;
  const standing = list(cards.map(({ piece }) => pieceOf(piece).names));
  const values = { owner, kind: classNames(name), standing };
  const label = locked
    ? tr("{owner}: {kind}, locked. {standing}", values)
    : tr("{owner}: {kind}. {standing}", values);
  const props = { key: name, class: { [`of-${name}`]: true, open: view.open.includes(name), locked } };
  // While an animal is being chosen, a tap on it must pick it up, and not count as one on its door.
  return pad(state, "line", view.choosing ? null : door, label, props, [
    h("span.dancers", { ondraw: fit }, cards.map(dancer)),
    locked && picture(art("lock"), "", { class: "line-sign" }),
    cut && !locked && picture(art("cut"), pieceOf("cut-1").names, { class: "line-sign" }),
  ]);
}

/** At a table on screen, cards are put straight on the dance floor. */
function pad(state, look, id, label, props, content) {
  const live = state.virtual_table && !state.game.finished;
  const own = live
    ? { type: "button", "data-pad": id, "data-marked": markedPads(state.game.view.turn).includes(id) }
    : { role: "group" };
  return h(
    `${live ? "button" : "div"}.${look}`,
    { ...props, ...own, "aria-label": label },
    lightAt(state.game.ring.indexOf(id)),
    content,
  );
}

/** The cards are as large as their number allows. */
function fit(box) {
  const count = Math.max(1, box.childNodes.length);
  const across = (columns) =>
    Math.min(box.clientWidth / columns, box.clientHeight / Math.ceil(count / columns), LARGEST_CARD_PX);
  const best = Math.max(...Array.from({ length: count }, (_, index) => across(index + 1)));
  box.style.fontSize = `${Math.floor(best) - 1}px`;
  box.style.setProperty("--number", `${Math.max(SMALLEST_NUMBER_PX, 0.3 * best)}px`);
}
