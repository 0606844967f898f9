// Choosing the traits that are played, and showing where their cards lie on a real table.

import { eagerSettings } from "../kit/eager.js";
import { fetched } from "../kit/fetched.js";
import { button, dialog, h, live, picture, redraw, ring, say, tile, toast, tr } from "../kit/index.js";
import { chosenGame } from "./draft.js";

const TITLE = tr("Traits");
const ICON = "1F9ED";

let latest = null;

/** Resolves once the table has every change. */
export function traitsSent() {
  return latest && latest.sent();
}

export function traitsButton(look = "small") {
  const chosen = idsOf(live.state.lobby.house_rules.traits).length;
  const label = chosen ? tr("Traits: {n}", { n: chosen }) : TITLE;
  return button({ icon: ICON, label, look, onclick: openTraits });
}

function idsOf(words) {
  return (words || "").split(/[ ,]+/).filter(Boolean);
}

function openTraits() {
  const { kind } = live.state.lobby;
  let [topic, rules, choice] = [null, null, null];
  const set = (ids) => {
    rules.set("traits", ids.join(" "));
    redraw();
  };
  const body = (close) => {
    const { lobby, catalogue } = live.state;
    // Another tablet may choose another game meanwhile, or begin this one.
    if (!lobby || lobby.kind !== kind) return void setTimeout(close);
    // A topic that was tapped just before this opened arrives only now.
    if (lobby.house_rules.topic !== topic) {
      topic = lobby.house_rules.topic;
      rules = latest = eagerSettings(`/api/lobby/games/${kind}/rules`);
      choice = fetched();
    }
    const now = choice.get("/api/lobby/traits", `${catalogue} ${lobby.on_screen}`);
    if (!now) return choice.trouble();
    const chosen = idsOf(rules.valueOf("traits", lobby.house_rules));
    const fits = now.room === now.traits.length;
    return [
      h("p.centred", advice(now, chosen, fits)),
      h(
        "div.trait-choice",
        h(
          "div.tiles.small",
          now.traits.map((trait) => traitTile(trait, chosen, now, set)),
        ),
        !lobby.on_screen && now.ring.length > 0 && layout(now),
      ),
      h(
        "div.row.centred",
        chosen.length > 0 &&
          button({
            icon: "1F3B2",
            label: fits ? tr("All traits") : tr("Let the table choose"),
            onclick: () => set([]),
          }),
        button({ icon: "check", label: tr("Done"), look: "go", onclick: () => close() }),
      ),
    ];
  };
  dialog({ title: TITLE, picture: ICON, body, wide: true });
}

function advice({ room }, chosen, fits) {
  if (chosen.length > room) return tooMany(room);
  if (chosen.length) return tr("Only the traits that you have tapped are played.");
  return fits
    ? tr("All traits are played. To play with fewer, tap those that you want.")
    : tr("The table has chosen these. To choose for yourselves, tap up to {room}.", { room });
}

function tooMany(room) {
  return tr("This table has room for {room}. Tap one of the chosen traits to make room.", { room });
}

function traitTile(trait, chosen, { room, ring: played }, set) {
  const isChosen = chosen.includes(trait.id);
  const onclick = () => {
    say(trait.names);
    if (isChosen) set(chosen.filter((id) => id !== trait.id));
    else if (chosen.length < room) set([...chosen, trait.id]);
    else toast(tooMany(room), ICON);
  };
  return tile({
    key: trait.id,
    picture: trait.picture,
    label: trait.names,
    chosen: isChosen,
    mark: isChosen && picture("check"),
    class: { unplayed: chosen.length ? !isChosen : !played.includes(trait.id) },
    onclick,
  });
}

function layout({ traits, ring: pads }) {
  const place = (position) => {
    const shown = position ? traits.find(({ id }) => id === pads[position]) : chosenGame().pads[pads[0]];
    return shown && { label: shown.names, content: picture(shown.picture, shown.names) };
  };
  return h(
    "div.stack.tight.centred",
    h("h3", tr("Lay the trait cards like this")),
    ring({ count: pads.length, place }),
  );
}
