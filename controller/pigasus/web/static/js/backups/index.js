// Backups: take one home, bring one back, and see the ones that the table made by itself.

import { moment } from "../kit/dates.js";
import { fetched } from "../kit/fetched.js";
import {
  Refusal,
  api,
  button,
  confirm,
  fileButton,
  h,
  notice,
  page,
  picture,
  redraw,
  toast,
} from "../kit/index.js";
import { lastDownload } from "./downloaded.js";
import { contents, kept } from "./kept.js";

export const styles = "/static/js/backups/backups.css";

// A Pi takes this long over the largest backup that the limits allow.
const SLOW = { patienceMs: 3600000 };
const RESTORE = { en: "Restore", de: "Zurückholen" };
const REPLACES = {
  en: "It replaces the tags, players, own cards, history and the game on the table. The PIN, the devices and the wiring stay.",
  de: "Sie ersetzt angelernte Teile, Mitspielende, eigene Karten, den Rückblick und das Spiel auf dem Tisch. PIN, Geräte und Verkabelung bleiben.",
};
const UNDOABLE = {
  en: "What is there now is kept as a backup first.",
  de: "Was jetzt da ist, wird vorher gesichert.",
};
const LOSSES = {
  damaged: { en: "The table’s memory was damaged.", de: "Das Gedächtnis des Tisches war beschädigt." },
  behind: {
    en: "The table has lost its latest changes.",
    de: "Der Tisch hat die letzten Änderungen verloren.",
  },
};

export default function open() {
  const request = fetched();
  let listing = null;
  let working = false;

  const work = async (job) => {
    working = true;
    redraw();
    try {
      await job();
    } finally {
      working = false;
    }
  };

  const download = async (number) => {
    const { url } = await api("POST", "/api/backups/downloads", { number }, SLOW);
    const link = Object.assign(document.createElement("a"), { href: url, download: "" });
    document.body.appendChild(link).click();
    link.remove();
  };

  const restore = async (name, url, file) => {
    const title = { en: "Restore this backup?", de: "Diese Sicherung zurückholen?" };
    const text = [h("strong.backup-name", name), REPLACES, " ", listing.automatic && UNDOABLE];
    if (!(await confirm({ title, text, picture: "1F4BE", yes: RESTORE }))) return;
    await work(() => api("POST", url, file, SLOW));
    await request.again();
    toast({ en: "The backup has been restored.", de: "Die Sicherung ist zurückgeholt." });
  };

  const actions = {
    restore: (backup) => restore(moment(backup.made_at), `/api/backups/${backup.number}/restore`),
    download: (backup) => work(() => download(backup.number)),
    async remove(backup) {
      const title = { en: "Delete this backup?", de: "Diese Sicherung löschen?" };
      if (!(await confirm({ title, text: moment(backup.made_at) }))) return;
      await api("DELETE", `/api/backups/${backup.number}`).then(request.again);
    },
    async decline() {
      const title = { en: "Go on with what was rescued?", de: "Mit dem Geretteten weitermachen?" };
      if (await confirm({ title, danger: false }))
        await api("POST", "/api/backups/decline").then(request.again);
    },
    fresh: () => work(() => download(null)),
    async upload(file, mostBytes) {
      if (file.size > mostBytes) throw new Refusal("too-large", tooLarge(mostBytes));
      await restore(file.name, "/api/backups/restore", file);
    },
  };

  return {
    render(state) {
      const problem = state.health.store;
      listing = request.get("/api/backups", `${state.run} ${problem && problem.code}`);
      return page(
        { title: { en: "Backups", de: "Sicherungen" }, picture: "1F4BE", back: "#/parent" },
        h(
          "div.backup-status",
          { role: "status" },
          working && notice({ picture: "23F3", text: { en: "One moment…", de: "Einen Moment …" } }),
        ),
        request.trouble(),
        listing && [
          problem && offer(problem, listing, actions),
          transfers(state, listing, actions),
          kept(listing, actions),
        ],
      );
    },
  };
}

/** After a loss, the choice between the last good backup and going on. The shell shows all other problems. */
function offer({ code }, { backups, offered }, actions) {
  if (!LOSSES[code]) return null;
  const last = backups.find((backup) => backup.number === offered);
  const advice = last
    ? { en: "This is the last good backup:", de: "Das ist die letzte heile Sicherung:" }
    : {
        en: "It has no backup from before. If you took one home, restore it below.",
        de: "Er hat keine Sicherung von vorher. Wenn du eine heruntergeladen hast, hole sie unten zurück.",
      };
  const text = [LOSSES[code], " ", advice];
  return notice(
    { picture: "1FA79", text, look: "warning" },
    last && [h("strong", moment(last.made_at)), contents(last)],
    h(
      "div.row",
      last &&
        button({
          icon: "undo",
          label: { en: "Bring it back", de: "Diese zurückholen" },
          look: "go",
          onclick: () => actions.restore(last),
        }),
      button({ label: { en: "Go on without", de: "Ohne weitermachen" }, onclick: actions.decline }),
    ),
  );
}

function transfers(state, listing, actions) {
  const transfer = (source, heading, text, control, note) =>
    h("div.card.transfer", picture(source), h("h2", heading), h("p", text), note, control);
  return h(
    "div.columns.transfers",
    transfer(
      "1F9F3",
      { en: "Keep one somewhere else", de: "Woanders aufbewahren" },
      {
        en: "One file with your tags, players, own cards, photos and history. Memory cards do wear out.",
        de: "Eine Datei mit angelernten Teilen, Mitspielenden, eigenen Karten, Fotos und Rückblick. Speicherkarten halten nicht ewig.",
      },
      button({
        icon: "download",
        label: { en: "Download a backup", de: "Sicherung herunterladen" },
        look: "primary",
        onclick: actions.fresh,
      }),
      h("p.muted.transfer-note", lastDownload(state)),
    ),
    transfer(
      "1F4EC",
      { en: "Bring one back", de: "Eine zurückholen" },
      {
        en: "For a new memory card, or another table. The file is checked before anything is changed.",
        de: "Für eine neue Speicherkarte oder einen anderen Tisch. Die Datei wird geprüft, bevor sich etwas ändert.",
      },
      fileButton({
        label: { en: "Choose a file", de: "Datei wählen" },
        onfile: (file) => actions.upload(file, listing.most_bytes),
      }),
    ),
  );
}

function tooLarge(mostBytes) {
  return {
    en: `A backup can have ${mostBytes / 1e9} GB at most. Check that this is the right file.`,
    de: `Eine Sicherung darf höchstens ${mostBytes / 1e9} GB groß sein. Prüfe, ob es die richtige Datei ist.`,
  };
}
