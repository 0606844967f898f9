// All that importing a sheet would change, and all that it would leave out.

import { button, h, notice, number, t, tr } from "../kit/index.js";

const AT_A_TIME = 50;

/** Returns a function that draws the report. A long list is shown in parts. */
export function reportView(deck, report) {
  const shown = {};
  const traits = (ids) => ids.map((id) => t(deck.traits.find((trait) => trait.id === id).names)).join(", ");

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

  const added = (animal) => [
    h("strong", allNames(animal.names)),
    h("div.muted", traits(animal.gained) || tr("No traits")),
  ];
  const changed = (animal) => [
    h("strong", allNames(animal.names)),
    animal.old_names && h("div.lost", tr("Was called: {names}", { names: allNames(animal.old_names) })),
    animal.gained.length > 0 && h("div.gained", tr("Gains: {traits}", { traits: traits(animal.gained) })),
    animal.lost.length > 0 && h("div.lost", tr("Loses: {traits}", { traits: traits(animal.lost) })),
  ];

  return () =>
    h(
      "div.sheet-report.stack",
      report.encoding && accents(report.accented),
      h("p", counts(report)),
      section("notes", tr("Please check"), (sentence) => sentence),
      section("skipped", tr("Skipped"), (sentence) => sentence),
      section("changed", tr("Changed"), changed),
      section("added", tr("New"), added),
    );
}

/** Each different name once, with the page's language first. */
function allNames(names) {
  return Array.from(new Set([t(names), ...Object.values(names)])).join(" / ");
}

function counts(report) {
  if (!report.added.length && !report.changed.length) return tr("The sheet holds nothing new.");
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
