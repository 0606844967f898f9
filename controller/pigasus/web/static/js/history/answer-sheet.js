// The players' answers as a file for a spreadsheet.

import { button, download, language, tr } from "../kit/index.js";

/** With no `player`, the sheet has everybody's. */
export function answerSheetButton(player = null) {
  const whose = player ? `&player=${player.id}` : "";
  return button({
    icon: "download",
    label: tr("The answers as a sheet"),
    onclick: () => download(`/api/history/answers/sheet.csv?language=${language()}${whose}`),
  });
}
