// Many animals at once, in a spreadsheet. An import is shown before it is made.

import {
  Refusal,
  api,
  button,
  choice,
  dialog,
  download,
  fileButton,
  h,
  language,
  notice,
  redraw,
  toast,
  tr,
} from "../kit/index.js";
import { reportView } from "./report.js";

const MOST_BYTES = 5 * 2 ** 20;
const TOO_LARGE = tr("A sheet can have 5 MB at most. Remove pictures and other sheets, or save it as CSV.");
const ENCODINGS = { cp1252: "Windows", "mac-roman": "Macintosh", cp850: "MS-DOS", "utf-8": "UTF-8" };

export const SHEET = tr("Many at once");

/** Opens the dialog for downloading and importing a sheet of this deck. */
export function openSheetDialog(deck, refresh) {
  const url = `/api/cards/${deck.id}/sheet`;
  const link = (format, label) =>
    button({ icon: "download", label, onclick: () => download(`${url}.${format}?language=${language()}`) });
  const body = (close) => [
    h(
      "p",
      tr("Download the sheet, add a row for each animal and an x for what is true, and import it again."),
    ),
    h("div.row.centred", link("xlsx", "Excel, Numbers, LibreOffice"), link("csv", "CSV")),
    h(
      "div.row.centred",
      fileButton({
        label: tr("Import a sheet"),
        look: "primary",
        async onfile(file) {
          if (!(await preview(deck, url, file))) return;
          await refresh();
          toast(tr("The sheet has been imported."));
          close();
        },
      }),
    ),
  ];
  dialog({ title: SHEET, picture: "1F4CB", body });
}

/** Shows what the file would change, or why it is refused. Resolves to true once it has been imported. */
function preview(deck, url, file) {
  const shown = {
    working: true,
    encoding: null,
    askEncoding: false,
    problem: null,
    changes: false,
    report: null,
  };
  const send = (isPreview) => {
    if (file.size > MOST_BYTES) throw new Refusal("too-large", TOO_LARGE);
    return api(
      "POST",
      `${url}?preview=${isPreview}${shown.encoding ? `&encoding=${shown.encoding}` : ""}`,
      file,
    );
  };

  // A refusal names a row and a column, and must stay on the screen while somebody looks for them.
  const attempt = async (work) => {
    Object.assign(shown, { working: true, problem: null });
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      shown.problem = error.text || tr("Nothing was imported.");
      shown.askEncoding = shown.askEncoding || error.code === "bad-sheet-or-encoding";
    } finally {
      shown.working = false;
      redraw();
    }
  };

  const read = (encoding) =>
    attempt(async () => {
      Object.assign(shown, { encoding, report: null, changes: false });
      const report = await send(true);
      shown.encoding = report.encoding;
      shown.askEncoding = Boolean(report.encoding);
      shown.changes = report.added.length + report.changed.length > 0;
      shown.report = reportView(deck, report);
    });

  const body = (close) => [
    shown.askEncoding &&
      choice({
        label: tr("Encoding"),
        value: shown.encoding,
        options: ENCODINGS,
        onchange: (encoding) => shown.working || read(encoding),
      }),
    shown.problem &&
      h("div", { role: "alert" }, notice({ picture: "1F50D", text: shown.problem, look: "warning" })),
    shown.report && shown.report(),
    shown.working &&
      notice({
        picture: "23F3",
        text: tr("The table is reading the sheet …"),
      }),
    h(
      "div.row.centred",
      button({ icon: "back", label: tr("Back"), onclick: () => close(false) }),
      shown.changes &&
        button({
          icon: "check",
          label: tr("Import"),
          look: "go",
          disabled: shown.working,
          onclick: () => attempt(() => send(false).then(() => close(true))),
        }),
    ),
  ];
  const title = tr("Import this sheet?");
  const imported = dialog({ title, picture: "1F4CB", body, wide: true });
  read(null);
  return imported;
}
