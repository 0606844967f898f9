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
} from "../kit/index.js";
import { reportView } from "./report.js";

const MOST_BYTES = 5 * 2 ** 20;
const TOO_LARGE = {
  en: "A sheet can have 5 MB at most. Remove pictures and other sheets, or save it as CSV.",
  de: "Eine Tabelle darf höchstens 5 MB groß sein. Entferne Bilder und andere Blätter, oder speichere sie als CSV.",
};
const ENCODINGS = { cp1252: "Windows", "mac-roman": "Macintosh", cp850: "MS-DOS", "utf-8": "UTF-8" };

export const SHEET = { en: "Many at once", de: "Viele auf einmal" };

/** Opens the dialog for downloading and importing a sheet of this deck. */
export function openSheetDialog(deck, refresh) {
  const url = `/api/cards/${deck.id}/sheet`;
  const link = (format, label) =>
    button({ icon: "download", label, onclick: () => download(`${url}.${format}?language=${language()}`) });
  const body = (close) => [
    h("p", {
      en: "Download the sheet, add a row for each animal and an x for what is true, and import it again.",
      de: "Lade die Tabelle herunter, ergänze eine Zeile pro Tier und ein x für alles, was stimmt, und lies sie wieder ein.",
    }),
    h("div.row.centred", link("xlsx", "Excel, Numbers, LibreOffice"), link("csv", "CSV")),
    h(
      "div.row.centred",
      fileButton({
        label: { en: "Import a sheet", de: "Tabelle einlesen" },
        look: "primary",
        async onfile(file) {
          if (!(await preview(deck, url, file))) return;
          await refresh();
          toast({ en: "The sheet has been imported.", de: "Die Tabelle ist eingelesen." });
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
      shown.problem = error.text || { en: "Nothing was imported.", de: "Es wurde nichts eingelesen." };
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
        label: { en: "Encoding", de: "Kodierung" },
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
        text: { en: "The table is reading the sheet …", de: "Der Tisch liest die Tabelle …" },
      }),
    h(
      "div.row.centred",
      button({ icon: "back", label: { en: "Back", de: "Zurück" }, onclick: () => close(false) }),
      shown.changes &&
        button({
          icon: "check",
          label: { en: "Import", de: "Einlesen" },
          look: "go",
          disabled: shown.working,
          onclick: () => attempt(() => send(false).then(() => close(true))),
        }),
    ),
  ];
  const title = { en: "Import this sheet?", de: "Diese Tabelle einlesen?" };
  const imported = dialog({ title, picture: "1F4CB", body, wide: true });
  read(null);
  return imported;
}
