// "Report this game": a file for those who make Pigasus, when a ruling seems wrong.

import { button, dialog, download, h, tr } from "../kit/index.js";

const MAGNIFIER = "1F50D";

export function reportButton(game) {
  const title = tr("Report this game");
  const save = async (close) => {
    await download(`/api/history/${game.id}/report`);
    close();
  };
  const body = (close) => [
    h("p", tr("Did the table get something wrong? Download this file, and add it to your bug report.")),
    h("p", tr("It has every move and ruling, and how the readers are doing. It has no names and no photos.")),
    h("p.muted", tr("Do it soon: the table remembers its readers' signals for a few minutes only.")),
    button({ icon: "download", label: tr("Download"), look: "go", onclick: () => save(close) }),
  ];
  return button({
    icon: MAGNIFIER,
    label: title,
    onclick: () => void dialog({ title, picture: MAGNIFIER, body }),
  });
}
