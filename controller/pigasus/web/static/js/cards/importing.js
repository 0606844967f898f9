// Importing a sheet or a pack. What it would change is shown before anything is changed.

import {
  Refusal,
  api,
  button,
  choice,
  dialog,
  field,
  h,
  language,
  notice,
  redraw,
  t,
  tr,
} from "../kit/index.js";
import { LONGEST_NAME } from "./names.js";
import { reportView } from "./report.js";
import { ANIMALS_ID } from "./wording.js";

const SHEET = {
  mostBytes: 5 * 2 ** 20,
  tooLarge: tr("A sheet can have 5 MB at most. Remove pictures and other sheets, or save it as CSV."),
  title: tr("Import this sheet?"),
  reading: tr("The table is reading the sheet …"),
  picture: "1F4CB",
};
const PACK = {
  mostBytes: 30 * 2 ** 20,
  tooLarge: tr("A pack can have 30 MB at most. Ask for one with fewer photos."),
  title: tr("Import this pack?"),
  reading: tr("The table is reading the pack …"),
  picture: "1F4E6",
};
const ENCODINGS = { cp1252: "Windows", "mac-roman": "Macintosh", cp850: "MS-DOS", "utf-8": "UTF-8" };
const NAME_TROUBLE = ["name-taken", "no-name", "bad-name", "animals-sheet"];

/**
 * Shows what the file would change in the topic with the id `into`, or why it is refused. With null, it is for a
 * new topic. Resolves to the id of the topic into which it went, or to null.
 */
export function importFile(file, into) {
  const kind = /\.(pigasus-topic|zip)$/i.test(file.name) ? PACK : SHEET;
  /** A `name` of null leaves it to the file. */
  const asked = { into, name: null, encoding: null };
  const shown = { working: true, askEncoding: false, problem: null, report: null, draw: null };
  /** What is in the box for the name, or null while there is no such box. */
  let typed = null;

  const send = (preview) => {
    if (file.size > kind.mostBytes) throw new Refusal("too-large", kind.tooLarge);
    return api("POST", address(file, kind, { ...asked, preview }), file);
  };

  // A refusal names a row and a column, and must stay on the screen while somebody looks for them.
  const attempt = async (work) => {
    Object.assign(shown, { working: true, problem: null });
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      shown.problem = error;
      shown.askEncoding = shown.askEncoding || error.code === "bad-sheet-or-encoding";
      if (!asked.into && NAME_TROUBLE.includes(error.code)) typed = typed || "";
    } finally {
      shown.working = false;
      redraw();
    }
  };

  const read = (changes) => {
    Object.assign(asked, changes);
    shown.report = null;
    return attempt(async () => {
      const report = await send(true);
      Object.assign(shown, { report, draw: reportView(report), askEncoding: Boolean(report.encoding) });
      asked.encoding = report.encoding;
      if (!asked.into) typed = t(report.names);
    });
  };

  const isRenamed = () => typed !== null && !(shown.report && typed === t(shown.report.names));

  const confirmed = async (close) => {
    if (isRenamed()) {
      const seen = shown.report;
      await read({ name: typed });
      // Under this name it may update a topic that is there, and nobody has seen that yet.
      if (!(seen && seen.is_new && shown.report && shown.report.is_new)) return;
    }
    await attempt(() => send(false).then((report) => close(report.id)));
  };

  const offer = ({ text, label, into: other }) => {
    const onclick = () => {
      typed = null;
      return read({ into: other, name: null });
    };
    return notice({ text }, h("div", button({ label, look: "primary small", onclick })));
  };

  const body = (close) => [
    typed !== null &&
      field({
        label: tr("The topic’s name"),
        value: typed,
        maxlength: LONGEST_NAME,
        oninput: (text) => (typed = text),
      }),
    shown.askEncoding &&
      choice({
        label: tr("Encoding"),
        value: asked.encoding,
        options: ENCODINGS,
        onchange: (encoding) => shown.working || read({ encoding, ...(isRenamed() && { name: typed }) }),
      }),
    otherPlace(shown, asked.into)
      ? offer(otherPlace(shown, asked.into))
      : shown.problem && problem(shown.problem),
    shown.report && !asked.into && !shown.report.is_new && updates(shown.report),
    shown.report && shown.draw(),
    shown.working && notice({ picture: "23F3", text: kind.reading }),
    h(
      "div.row.centred.import-foot",
      button({ icon: "back", label: tr("Back"), onclick: () => close() }),
      (isRenamed() || (shown.report && shown.report.changes_anything)) &&
        button({
          icon: "check",
          label: tr("Import"),
          look: "go",
          disabled: shown.working,
          onclick: () => confirmed(close),
        }),
    ),
  ];
  const imported = dialog({ title: kind.title, picture: kind.picture, body, wide: true });
  read({});
  return imported;
}

function address(file, kind, { into, name, encoding, preview }) {
  const query = (values) =>
    Object.entries(values)
      .filter(([, value]) => value !== null)
      .map(([key, value]) => `${key}=${encodeURIComponent(value)}`)
      .join("&");
  if (into === ANIMALS_ID && kind === SHEET)
    return `/api/cards/${into}/sheet?${query({ preview, encoding })}`;
  // A pack says by itself whether it is for the animals.
  const topic = { file: file.name, into: into === ANIMALS_ID ? null : into, name, language: language() };
  return `/api/topics?${query({ ...topic, preview, encoding })}`;
}

/** Where a file belongs that does not fit the topic for which it was chosen, or null. */
function otherPlace({ problem: refusal, report }, into) {
  const code = refusal && refusal.code;
  if (code === "animals-sheet") {
    const text = tr(
      "This sheet has the animals’ traits. Add it to them, or type a name for a topic of its own.",
    );
    return { text, label: tr("Add it to the animals"), into: ANIMALS_ID };
  }
  const replacesAll = into && report && !report.is_new && report.added_traits.length === report.traits.length;
  const text = tr("This file has other traits. It can be a topic of its own.");
  return code === "another-topic" || replacesAll
    ? { text, label: tr("Make it a new topic"), into: null }
    : null;
}

function problem(refusal) {
  const text = refusal.text || tr("Nothing was imported.");
  return h("div", { role: "alert" }, notice({ picture: "1F50D", text, look: "warning" }));
}

function updates(report) {
  const text = tr("“{name}” is already there, and would be updated. For a second topic, type another name.", {
    name: report.names,
  });
  return notice({ text, look: "warning" });
}
