// A race once more, in slow motion. A chip's touch is known as a stretch of time, and is drawn as one.

import {
  button,
  dialog,
  face,
  h,
  joined,
  picture,
  playerAt,
  say,
  seatColours,
  tile,
  tr,
} from "/static/js/kit/index.js";
import { closeness, lead } from "./margins.js";
import { animal, chipPicture, colour, trait } from "./pieces.js";
import { topicWords } from "./topic-words.js";

export const PHOTO_FINISH = tr("Photo finish");
const SLOW_MOTION_S = 1.2;
const TOO_CLOSE = tr("The chips came so close together that the table cannot tell which was first.");

/** The races of the open round and then of the last, each round's closest first: [{id, race, of: animal}]. */
export function races(view) {
  const open = Object.keys(view.cards).map((id) => ({ id, race: view.cards[id].race, of: view.animal }));
  const last = (view.last ? view.last.chips : []).map(({ trait: id, race }) => ({
    id,
    race,
    of: view.last.animal,
  }));
  return [open, last].flatMap((round) =>
    round
      .filter(({ race }) => race && race.arrivals.length)
      .sort((one, other) => one.race.margin_ms[1] - other.race.margin_ms[1]),
  );
}

let closeDialog = () => {};

/** It must not hide a new card. */
export function closePhotoFinish() {
  closeDialog();
}

export function photoFinish(all) {
  let shown = null;
  let showing = 0;
  const play = (one) => {
    shown = one;
    showing += 1;
    say(joined([verdict(one.race), closeness(one.race)].filter(Boolean)));
  };
  const choose = (one) =>
    tile({
      key: `${one.of} ${one.id}`,
      picture: trait(one.id).picture,
      label: trait(one.id).caption,
      note: animal(one.of).names,
      chosen: one === shown,
      onclick: () => play(one),
    });
  const body = () => [
    all.length > 1 && h("div.pigs-races", all.map(choose)),
    h(
      "div.pigs-verdict",
      h(
        "span",
        [animal(shown.of), trait(shown.id)].map((each) => picture(each.picture, each.names)),
      ),
      h("div", h("h3", verdict(shown.race)), h("p", lead(shown.race))),
    ),
    track(shown.race, showing),
    h(
      "div.row",
      h("p.muted.grow", shown.race.dead_heat ? TOO_CLOSE : topicWords().withinBar),
      button({
        icon: "again",
        title: tr("Watch again"),
        look: "primary",
        onclick: () => play(shown),
      }),
    ),
  ];
  play(all[0]);
  const closable = (close) => {
    closeDialog = close;
    return body();
  };
  dialog({ title: PHOTO_FINISH, picture: "1F4F8", body: closable, wide: true });
}

function verdict(race) {
  const { wonDeadHeat, touchedFirst } = topicWords();
  return (race.dead_heat ? wonDeadHeat : touchedFirst)(colour(race.winner));
}

/** The chips of a dead heat share one stretch of time, since the picture must not suggest an order. */
function levelled(arrivals) {
  const level = arrivals.filter((each) => each.level);
  const from = Math.min(...level.map((each) => each.from_ms));
  const to = Math.max(...level.map((each) => each.to_ms));
  return arrivals.map((each) =>
    each.level ? { ...each, from_ms: from, at_ms: (from + to) / 2, to_ms: to } : each,
  );
}

function track(race, showing) {
  const arrivals = levelled(race.arrivals);
  const firstMs = Math.min(...arrivals.map((arrival) => arrival.from_ms));
  const lengthMs = Math.max(...arrivals.map((arrival) => arrival.to_ms)) - firstMs;
  // A dead heat is drawn as the short moment that it is, in the middle of the track.
  const margin = arrivals.every((arrival) => arrival.level) ? 0.38 : 0;
  const share = (ms) => (lengthMs ? margin + ((1 - 2 * margin) * (ms - firstMs)) / lengthMs : 0.5);
  const lane = ({ seat, level, from_ms: from, at_ms: at, to_ms: to }, index) => {
    const style = {
      left: `${100 * share(from)}%`,
      width: `${100 * (share(to) - share(from))}%`,
      "--at": `${to > from ? (100 * (at - from)) / (to - from) : 50}%`,
      "--delay": `${share(at) * SLOW_MOTION_S}s`,
    };
    return h(
      "div.pigs-lane",
      { style: seatColours(seat) },
      face(playerAt(seat)),
      h(
        "div.pigs-time",
        h(
          "span.pigs-span",
          { style, class: { level } },
          picture(chipPicture(seat), colour(seat)),
          (level || index === 0) && picture(level ? "1F91D" : "1F947", "", { class: "medal" }),
        ),
      ),
    );
  };
  return h(
    "div.pigs-track",
    { key: showing },
    arrivals.map(lane),
    h("div.pigs-axis", h("span", tr("earlier")), h("span", tr("later"))),
  );
}
