// The sheets that the table can print: #/parent/paper, and #/parent/paper/TOPIC for one topic's.
// With /topic after that, Back leads to the topic's page.

import { fetched } from "../kit/fetched.js";
import { button, choice, h, language, notice, number, openInTab, page, tile, tr } from "../kit/index.js";
import { chooseSome } from "./choose-some.js";

const TRUE_SIZE = tr("Print at 100 %, not “fit to page”, and check the ruler on the sheet.");
const TITLE = { title: tr("Print"), picture: "1F5A8" };

let size = /-(US|CA)$/.test(navigator.language) ? "letter" : "a4";

export function paper() {
  const [sheets, topics, topic] = [fetched(), fetched(), fetched()];
  /** By topic, the ids of the cards and of the traits that are chosen. None means all. */
  const selections = new Map();

  function overview() {
    const forTable = (sheets.get("/api/paper") || []).filter((each) => each.of_use && !each.topic);
    const link = ({ id, names, picture }) => tile({ label: names, picture, href: `#/parent/paper/${id}` });
    return page(
      { ...TITLE, back: "#/parent" },
      sheets.trouble() || topics.trouble(),
      h("h2", tr("Cards, trait cards and solutions")),
      h("div.tiles.menu", (topics.get("/api/paper/topics") || []).map(link)),
      h("h2", tr("For the table")),
      printouts(forTable),
    );
  }

  function ofTopic(id, from) {
    const found = topic.get(`/api/paper/topics/${encodeURIComponent(id)}`);
    const back = from === "topic" ? `#/cards/${id}` : "#/parent/paper";
    if (!found) return page({ ...TITLE, back }, topic.trouble());
    if (!selections.has(id)) selections.set(id, { cards: [], traits: [] });
    const chosen = selections.get(id);
    const row = (part, label, title) => {
      const [things, some] = [found[part], chosen[part].length];
      const choose = async () => {
        const ids = await chooseSome({ title, things, chosen: chosen[part], most: found.most_chosen });
        if (ids) chosen[part] = ids;
      };
      const all = number(things.length);
      const count = some ? tr("{some} of {all}", { some: number(some), all }) : tr("All {all}", { all });
      return h(
        "div.setting",
        { role: "group", "aria-label": label },
        h("span.caption", label),
        button({ icon: "2611", label: count, look: "small", disabled: !things.length, onclick: choose }),
      );
    };
    return page(
      { title: tr("Print: {topic}", { topic: found.names }), picture: found.picture, back },
      printouts(found.sheets, `&cards=${chosen.cards.join()}&traits=${chosen.traits.join()}`, [
        row("cards", tr("Cards"), tr("Which cards do you want to print?")),
        row("traits", tr("Traits"), tr("Which traits do you want to print?")),
      ]),
    );
  }

  return (state, [id, from]) => (id ? ofTopic(id, from) : overview());
}

function printouts(sheets, query = "", settings = []) {
  const sheet = ({ names, about, picture, url }) =>
    tile({
      label: names,
      note: about,
      picture,
      onclick: () => openInTab(`${url}?size=${size}&language=${language()}${query}`),
    });
  return [
    h(
      "div.card",
      choice({
        label: tr("Paper size"),
        value: size,
        options: { a4: "A4", letter: "Letter" },
        onchange: (chosen) => (size = chosen),
      }),
      settings,
    ),
    h("div.tiles", sheets.map(sheet)),
    notice({ picture: "1F4CF", text: TRUE_SIZE }),
  ];
}
