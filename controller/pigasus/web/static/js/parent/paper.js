// The sheets that the table can print.

import {
  api,
  choice,
  complain,
  h,
  language,
  notice,
  openInTab,
  page,
  redraw,
  tile,
  tr,
} from "../kit/index.js";

const TRUE_SIZE = tr("Print at 100 %, not “fit to page”, and check the ruler on the sheet.");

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
      { title: tr("Print"), picture: "1F5A8", back: "#/parent" },
      h(
        "div.card",
        choice({
          label: tr("Paper size"),
          value: size,
          options: { a4: "A4", letter: "Letter" },
          onchange: (chosen) => (size = chosen),
        }),
      ),
      notice({ picture: "1F4CF", text: TRUE_SIZE }),
      h("div.tiles", sheets.map(sheet)),
    );
}
