// All that importing a file would change, and all that it would leave out.

import { button, h, notice, number, picture, t, tr } from "../kit/index.js";
import { allNames } from "./names.js";

const AT_A_TIME = 50;

/** Returns a function that draws the report. A long list is shown in parts. */
export function reportView(report) {
  const shown = {};
  const known = [...report.traits, ...report.dropped_traits];
  const traits = (ids) => ids.map((id) => t(known.find((trait) => trait.id === id).names)).join(", ");

  const section = (key, title, draw) => {
    const items = report[key];
    const count = shown[key] || AT_A_TIME;
    const showMore = () => (shown[key] = count + 4 * AT_A_TIME);
    return (
      items.length > 0 &&
      h(
        "section",
        h("h3", `${t(title)} (${number(items.length)})`),
        h(
          "ul",
          items.slice(0, count).map((item) => h("li", draw(item))),
        ),
        items.length > count && button({ label: tr("Show more"), look: "small", onclick: showMore }),
      )
    );
  };

  const added = (card) => [
    card.picture && picture(card.picture),
    h("strong", allNames(card.names)),
    h("div.muted", traits(card.gained) || tr("No traits")),
  ];
  const changed = (card) => [
    card.picture && picture(card.picture),
    h("strong", allNames(card.names)),
    card.old_names && h("div.lost", tr("Was called: {names}", { names: allNames(card.old_names) })),
    card.gained.length > 0 && h("div.gained", tr("Gains: {traits}", { traits: traits(card.gained) })),
    card.lost.length > 0 && h("div.lost", tr("Loses: {traits}", { traits: traits(card.lost) })),
    (card.picture || card.new_photo) && h("div.gained", tr("Gets another picture.")),
  ];

  return () =>
    h(
      "div.sheet-report.stack",
      report.encoding && accents(report.accented),
      traitsChange(report) && traitTiles(report),
      !report.is_new && h("p", counts(report)),
      section("notes", tr("Please check"), (sentence) => sentence),
      section("skipped", tr("Skipped"), (sentence) => sentence),
      section("changed", tr("Changed"), changed),
      section("added", report.is_new ? tr("Cards") : tr("New"), added),
    );
}

function traitsChange(report) {
  return [report.added_traits, report.changed_traits, report.dropped_traits].some((some) => some.length);
}

function traitTiles(report) {
  const tile = (trait, look, note) =>
    h(
      "div.tile.fixed",
      picture(trait.picture),
      h("span.tile-label", trait.names),
      note && !report.is_new && h("span", { class: look }, note),
    );
  const note = ({ id }) =>
    (report.added_traits.includes(id) && tr("New")) || (report.changed_traits.includes(id) && tr("Changed"));
  return h(
    "section.stack.tight",
    h("h3", `${t(tr("Traits"))} (${number(report.traits.length)})`),
    h(
      "div.tiles.small.trait-tiles",
      report.traits.map((trait) => tile(trait, "gained", note(trait))),
      report.dropped_traits.map((trait) => tile(trait, "lost", tr("Dropped"))),
    ),
  );
}

function counts(report) {
  if (!report.changes_anything) return tr("The sheet holds nothing new.");
  return tr("{added} new, {changed} changed, {same} unchanged, {skipped} skipped.", {
    added: report.added.length,
    changed: report.changed.length,
    same: report.unchanged,
    skipped: report.skipped.length,
  });
}

/** A file that is not Unicode does not say how its accents are written, so a person has to look. */
function accents(names) {
  const text = tr("If these names look wrong, choose another encoding.");
  const some = names.slice(0, AT_A_TIME).join(", ") + (names.length > AT_A_TIME ? " …" : "");
  return names.length > 0 && notice({ picture: "1F50D", text }, h("strong", some));
}
