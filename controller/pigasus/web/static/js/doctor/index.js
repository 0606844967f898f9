// The doctor: each pad live, and each fault with its place and its remedy.

import {
  api,
  button,
  download,
  h,
  live,
  notice,
  page,
  picture,
  ring,
  sound,
  tr,
  trPlural,
} from "../kit/index.js";
import { checkup } from "./checkup.js";
import { chooseFitted } from "./fitted.js";

export const styles = "/static/js/doctor/doctor.css";

const LOOKS = {
  fault: { picture: "1FA79", look: "bad" },
  warning: { picture: "1F4A1", look: "warning" },
};
const MOST_DOTS = 3;

export default function open() {
  /** The position on which something was last put down. */
  let latest = null;
  const doctor = checkup((before, now) => {
    const position = now.pads.findIndex((pad, at) => before.pads[at] && pad.tags > before.pads[at].tags);
    if (position >= 0) latest = position;
    if (position >= 0 && ["none", "paused"].includes(now.play)) sound("tick");
    if (now.play === "none" || now.play === "round") doctor.resumeGame();
  });
  return {
    render() {
      const { view } = doctor;
      const unlock = button({
        icon: "1F511",
        label: tr("Enter the PIN"),
        onclick: () => void doctor.start(),
      });
      return page(
        { title: tr("Doctor"), picture: "1FA7A", back: "#/parent", actions: reportButton() },
        doctor.locked && h("div.row.centred", unlock),
        view && h("div.columns.doctor", pads(view, latest), diagnosis(view, doctor)),
      );
    },
    virtualTable: (state) => (state.simulated && !state.game ? { kind: live.games[0].id, few: true } : null),
    close: doctor.close,
  };
}

function pads(view, latest) {
  const faulty = view.findings.filter(({ level }) => level === "fault").flatMap(({ positions }) => positions);
  const place = (position) => {
    const { name, fitted, tags, tried } = view.pads[position];
    const dots = Array.from({ length: Math.min(tags, MOST_DOTS) }, () => h("span.doctor-dot"));
    return {
      label: name,
      class: { unfitted: !fitted, tried, covered: tags > 0, faulty: fitted && faulty.includes(position) },
      content: [h("span.doctor-number", position), h("span.doctor-dots", dots)],
    };
  };
  const pad = view.pads[latest];
  return h(
    "div.stack.tight.doctor-pads",
    h("div.doctor-ring", ring({ count: view.pads.length, place })),
    h(
      "p.doctor-latest",
      { role: "status" },
      pad && pad.tags > 0 && trPlural("{n} tag on {pad}", "{n} tags on {pad}", pad.tags, { pad: pad.name }),
    ),
  );
}

function diagnosis(view, doctor) {
  const having = (level) => view.findings.filter((finding) => finding.level === level);
  const faults = having("fault");
  const good = having("ok");
  return h(
    "div.stack",
    h(
      "h2",
      { role: "status" },
      picture(faults.length ? "1F527" : "2705"),
      " ",
      faults.length ? trPlural("{n} fault found", "{n} faults found", faults.length) : tr("No fault found"),
    ),
    view.play !== "none" && aboutTheGame(view.play, doctor),
    faults.map(finding),
    ["none", "paused"].includes(view.play) && invitation(view.pads),
    // The ring and the invitation show which pads are untried.
    having("warning")
      .filter(({ code }) => code !== "untried")
      .map(finding),
    actions(view),
    good.length > 0 &&
      h(
        "ul.doctor-good",
        good.map(({ text }) => h("li.muted", text)),
      ),
  );
}

function finding({ level, code, text, remedy, positions }) {
  const card = notice({ ...LOOKS[level], text: h("strong", text) }, h("p", remedy));
  return h("div", { key: `${code} ${positions}` }, card);
}

function invitation(pads) {
  const fitted = pads.filter((pad) => pad.fitted);
  const counts = { tried: fitted.filter((pad) => pad.tried).length, all: fitted.length };
  if (counts.tried === counts.all)
    return notice({ picture: "1F389", text: tr("Every reader has read a tag."), look: "good" });
  return notice(
    {
      picture: "1F447",
      text: tr(
        "Put a chip on each place in turn: it turns green. Two chips on top of each other give two dots.",
      ),
    },
    h("p.muted", tr("Tried so far: {tried} of {all}", counts)),
  );
}

function aboutTheGame(play, doctor) {
  const text = {
    round: tr("A round is on, so the doctor only watches. Whatever you put down counts in the game."),
    game: tr("A game is on, so the doctor only watches. Whatever you put down counts in the game."),
    paused: tr("The game waits. Leave its pieces where they lie, and try the places with a spare one."),
  }[play];
  const action = {
    game: { label: tr("Pause it, to try the places"), onclick: doctor.pauseGame },
    paused: doctor.pausing && { icon: "play", label: tr("Let the game go on"), onclick: doctor.resumeGame },
  }[play];
  return notice(
    { picture: "270B", text, look: "warning" },
    action && h("div", button({ ...action, look: "small" })),
  );
}

function reportButton() {
  const label = tr("Download the report");
  const onclick = () => download("/api/doctor/report");
  return button({ icon: "download", label, look: "small doctor-report", onclick });
}

function actions(view) {
  const small = (icon, label, props) => button({ icon, label, look: "small", ...props });
  return h(
    "div.row",
    small("again", tr("Start again"), { onclick: () => api("POST", "/api/doctor/again") }),
    small("1F527", tr("Fitted readers"), { onclick: () => void chooseFitted(view.pads) }),
    small("1F463", tr("Walk the ring"), { href: "#/setup/walk" }),
  );
}
