// The sheets that the table can print.

import { api, choice, complain, h, language, notice, openInTab, page, redraw, tile } from "../kit/index.js";

const TRUE_SIZE = {
  en: "Print at 100 %, not “fit to page”, and check the ruler on the sheet.",
  de: "Drucke mit 100 %, nicht „an Seite anpassen“, und miss das Lineal auf dem Bogen nach.",
};

export function paper() {
  let sheets = [];
  let size = /-(US|CA)$/.test(navigator.language) ? "letter" : "a4";
  api("GET", "/api/paper")
    .then((found) => (sheets = found))
    .then(redraw, complain);
  const sheet = ({ names, about, picture, url }) =>
    tile({
      label: names,
      note: about,
      picture,
      onclick: () => openInTab(`${url}?size=${size}&language=${language()}`),
    });
  return () =>
    page(
      { title: { en: "Print", de: "Drucken" }, picture: "1F5A8", back: "#/parent" },
      h(
        "div.card",
        choice({
          label: { en: "Paper size", de: "Papiergröße" },
          value: size,
          options: { a4: "A4", letter: "Letter" },
          onchange: (chosen) => (size = chosen),
        }),
      ),
      notice({ picture: "1F4CF", text: TRUE_SIZE }),
      h("div.tiles", sheets.map(sheet)),
    );
}
