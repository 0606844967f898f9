// A new topic begins as a sheet, or as a pack from another table.

import { button, dialog, download, fileButton, h, language, toast, tr } from "../kit/index.js";
import { importFile } from "./importing.js";

export const NEW_TOPIC = tr("New topic");

const GLIMPSE = [
  [tr("Name"), tr("Has wheels"), tr("Can fly")],
  [tr("Bus"), "x", ""],
  [tr("Airplane"), "x", "x"],
  [tr("Canoe"), "", ""],
];

export function openNewTopic() {
  const example = () => download(`/api/topics/example.csv?language=${language()}`);
  const body = (close) => [
    h("p", tr("Make a sheet with a row for each card, a column for each trait, and an x for what is true.")),
    h(
      "table.sheet-glimpse",
      GLIMPSE.map((cells, row) =>
        h(
          "tr",
          cells.map((cell, column) => h(row && column ? "td" : "th", cell)),
        ),
      ),
    ),
    h("p.muted", tr("It can come from Excel, Numbers or LibreOffice. A pack from another table works too.")),
    h(
      "div.row.centred",
      button({ icon: "download", label: tr("Example sheet"), onclick: example }),
      fileButton({
        label: tr("Import a sheet or a pack"),
        look: "primary",
        async onfile(file) {
          const id = await importFile(file, null);
          if (!id) return;
          close();
          toast(tr("The topic is ready."));
          location.hash = `#/cards/${id}`;
        },
      }),
    ),
  ];
  dialog({ title: NEW_TOPIC, picture: "1F4CB", body, wide: true });
}
