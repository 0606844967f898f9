// All that importing a sheet would change, and all that it would leave out.

import { button, h, notice, number, t } from "../kit/index.js";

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
        items.length > count &&
          button({ label: { en: "Show more", de: "Mehr zeigen" }, look: "small", onclick: showMore }),
      )
    );
  };

  const detail = (look, label, text) => text && h("div", { class: look }, `${t(label)}: ${text}`);
  const added = (animal) => [
    h("strong", bothNames(animal.names)),
    h("div.muted", traits(animal.gained) || { en: "No traits", de: "Keine Merkmale" }),
  ];
  const changed = (animal) => [
    h("strong", bothNames(animal.names)),
    detail("lost", { en: "Was called", de: "Hieß bisher" }, animal.old_names && bothNames(animal.old_names)),
    detail("gained", { en: "Gains", de: "Bekommt" }, traits(animal.gained)),
    detail("lost", { en: "Loses", de: "Verliert" }, traits(animal.lost)),
  ];

  return () =>
    h(
      "div.sheet-report.stack",
      report.encoding && accents(report.accented),
      h("p", counts(report)),
      section("notes", { en: "Please check", de: "Bitte prüfen" }, (sentence) => sentence),
      section("skipped", { en: "Skipped", de: "Übersprungen" }, (sentence) => sentence),
      section("changed", { en: "Changed", de: "Geändert" }, changed),
      section("added", { en: "New", de: "Neu" }, added),
    );
}

function bothNames(names) {
  if (names.en === names.de) return names.en;
  return t({ en: `${names.en} / ${names.de}`, de: `${names.de} / ${names.en}` });
}

function counts(report) {
  const [added, changed, skipped] = [report.added, report.changed, report.skipped].map((all) =>
    number(all.length),
  );
  const same = number(report.unchanged);
  if (!report.added.length && !report.changed.length)
    return { en: "The sheet holds nothing new.", de: "In der Tabelle steht nichts Neues." };
  return {
    en: `${added} new, ${changed} changed, ${same} unchanged, ${skipped} skipped.`,
    de: `${added} neu, ${changed} geändert, ${same} unverändert, ${skipped} übersprungen.`,
  };
}

/** A file that is not Unicode does not say how its accents are written, so a person has to look. */
function accents(names) {
  const text = {
    en: "If these names look wrong, choose another encoding.",
    de: "Wenn diese Namen falsch aussehen, wähle eine andere Kodierung.",
  };
  const some = names.slice(0, AT_A_TIME).join(", ") + (names.length > AT_A_TIME ? " …" : "");
  return names.length > 0 && notice({ picture: "1F50D", text }, h("strong", some));
}
