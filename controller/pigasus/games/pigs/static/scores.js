// Everybody's pigs, in rows of five.

import { face, h, live, picture, seatColours, tr } from "/static/js/kit/index.js";
import { wait } from "./countdown.js";
import { PIGLET, chipPicture } from "./pieces.js";

const ROW = 5;
const SIZES = ["roomy", "cosy", "tight", "herd", "heap"];

export function scores(view, show) {
  const pigs = show ? show.pigs : view.pigs;
  const chip = show && lastOf(show.step.chips);
  const { players } = live.state.game;
  const pens = view.together
    ? againstTheTable(view, show, pigs)
    : players.map((player) => own(view, player, pigs[player.seat], chip, show));
  const rows = pens.map((each) => rowsFor(each.most)).join();
  return h(
    "div.pigs-pens",
    { style: { "--pairs": Math.ceil(pens.length / 2) }, ondraw: (box) => fit(box, rows) },
    h("div.pigs-scores", pens.map(pen)),
  );
}

/** The pigs are as large as there is room for. */
function fit(box, rows) {
  const room = `${rows} ${box.clientWidth} ${box.clientHeight}`;
  if (box.dataset.room === room) return;
  box.dataset.room = room;
  SIZES.some((size) => {
    box.dataset.size = size;
    return box.firstChild.offsetHeight <= box.clientHeight;
  });
}

/** Rows are laid out before a scoring fills them, so that nothing shifts under a flying pig. */
function most(show, seat) {
  const { before, chips } = show.scoring;
  const own = chips.filter((chip) => chip.seat === seat);
  return Math.max(before[seat], ...own.map((chip) => chip.pigs));
}

function lastOf(list) {
  return list[list.length - 1];
}

function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}

function rowsFor(pigs) {
  return Math.max(1, Math.ceil(pigs / ROW));
}

/** Whether the seat still counts in a scoring, or at the end. After a tie-break only its players do. */
function inTheEnd(view, show, seat) {
  const watched = !show && view.tie_broken.length > 0 && !view.tie_broken.includes(seat);
  return !watched && !view.dropped.includes(seat);
}

function beside(view, seat) {
  const seconds = wait(view, seat);
  if (seconds) return h("span.pigs-wait", picture("23F3"), seconds);
  if (view.passed.includes(seat)) return h("span.pigs-wait.pop", picture("skip"), h("small", tr("passed")));
  const left = view.phase === "round" && view.playing.includes(seat) ? view.chips[seat].left : 0;
  return h(
    "span.pigs-left",
    Array.from({ length: Math.max(left, 0) }, () => picture(chipPicture(seat))),
  );
}

function own(view, player, pigs, chip, show) {
  const { seat } = player;
  return {
    key: seat,
    look: {
      out: !show && view.phase !== "finished" ? !view.playing.includes(seat) : !inTheEnd(view, show, seat),
      up: view.turn === seat,
    },
    faces: face(player),
    name: player.name,
    aside: beside(view, seat),
    pigs,
    most: show ? most(show, seat) : pigs,
    chip: chip && chip.seat === seat ? chip : null,
  };
}

function againstTheTable(view, show, pigs) {
  const { table, table_gain: gain } = show ? show.scoring.together : view.together;
  const players = live.state.game.players.filter((player) => !view.dropped.includes(player.seat));
  return [
    {
      key: "team",
      look: "team",
      faces: h(
        "span.pigs-team",
        players.map((player) => face(player)),
      ),
      name: players.length > 1 ? tr("All of us") : players[0].name,
      pigs: sum(Object.values(pigs)),
      most: show ? sum(Object.keys(pigs).map((seat) => most(show, seat))) : sum(Object.values(pigs)),
      chip: show && lastOf(show.step.chips),
    },
    {
      key: "table",
      look: "table",
      faces: face({ face: "/pictures/common/logo.svg" }),
      name: tr("The table"),
      pigs: show && !show.step.revealed ? table - gain : table,
      most: table,
    },
  ];
}

function pen({ key, look, faces, name, aside, pigs, most: room, chip }) {
  const change = chip ? chip.change : 0;
  const all = Array.from({ length: pigs + (change < 0) }, (_, index) => {
    if (index === pigs) return picture(PIGLET, "", { key: `gone ${index}`, class: "leaves" });
    const flies = change > 0 && index === pigs - 1;
    return picture(
      PIGLET,
      "",
      flies ? { key: `new ${index}`, class: "flies", ondraw: takeOff(chip.trait) } : { key: index },
    );
  });
  const rows = Array.from({ length: rowsFor(room) }, (_, row) =>
    h("span.pigs-five", all.slice(row * ROW, (row + 1) * ROW)),
  );
  return h(
    "div.pigs-pen",
    { key, class: look, style: seatColours(key), "data-seat": key },
    faces,
    h("div.pigs-owner", h("strong", name), aside),
    h("div.pigs-rows", rows),
    h("span.pigs-total", { key: `total ${pigs}`, class: { pop: change } }, pigs),
  );
}

/** The pig is already in its row. Its animation starts it from the trait's card. */
function takeOff(trait) {
  return (pig) => {
    if (pig.hasAttribute("data-off")) return;
    const from = document.querySelector(`.pigs-board [data-pad="${trait}"]`).getBoundingClientRect();
    const to = pig.getBoundingClientRect();
    pig.style.setProperty("--from-x", `${from.left + from.width / 2 - to.left - to.width / 2}px`);
    pig.style.setProperty("--from-y", `${from.top + from.height / 2 - to.top - to.height / 2}px`);
    pig.setAttribute("data-off", "");
  };
}
