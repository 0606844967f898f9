// Many cards at once, in a spreadsheet.

import { button, dialog, download, fileButton, h, language, toast, tr } from "../kit/index.js";
import { importFile } from "./importing.js";
import { wordingFor } from "./wording.js";

export const SHEET = tr("Many at once");

/** Opens the dialog for downloading and importing a sheet of this deck. */
export function openSheetDialog(deck, refresh) {
  const url = `/api/cards/${deck.id}/sheet`;
  const link = (format, label) =>
    button({ icon: "download", label, onclick: () => download(`${url}.${format}?language=${language()}`) });
  const body = (close) => [
    h("p", wordingFor(deck).sheetSteps),
    h("div.row.centred", link("xlsx", "Excel, Numbers, LibreOffice"), link("csv", "CSV")),
    h(
      "div.row.centred",
      fileButton({
        label: tr("Import a sheet"),
        look: "primary",
        async onfile(file) {
          const id = await importFile(file, deck.id);
          if (!id) return;
          await refresh();
          toast(tr("The sheet has been imported."));
          close();
          if (id !== deck.id) location.hash = `#/cards/${id}`;
        },
      }),
    ),
  ];
  dialog({ title: SHEET, picture: "1F4CB", body });
}
