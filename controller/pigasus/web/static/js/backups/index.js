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
  tr,
} from "../kit/index.js";
import { lastDownload } from "./downloaded.js";
import { contents, kept } from "./kept.js";

export const styles = "/static/js/backups/backups.css";

// A Pi takes this long over the largest backup that the limits allow.
const SLOW = { patienceMs: 3600000 };
const RESTORE = tr("Restore");
const REPLACES = tr(
  "It replaces the tags, players, own cards, history and the game on the table. The PIN, the devices and the wiring stay.",
);
const UNDOABLE = tr("What is there now is kept as a backup first.");
const LOSSES = {
  damaged: tr("The table’s memory was damaged."),
  behind: tr("The table has lost its latest changes."),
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
    const title = tr("Restore this backup?");
    const text = [h("strong.backup-name", name), REPLACES, " ", listing.automatic && UNDOABLE];
    if (!(await confirm({ title, text, picture: "1F4BE", yes: RESTORE }))) return;
    await work(() => api("POST", url, file, SLOW));
    await request.again();
    toast(tr("The backup has been restored."));
  };

  const actions = {
    restore: (backup) => restore(moment(backup.made_at), `/api/backups/${backup.number}/restore`),
    download: (backup) => work(() => download(backup.number)),
    async remove(backup) {
      const title = tr("Delete this backup?");
      if (!(await confirm({ title, text: moment(backup.made_at) }))) return;
      await api("DELETE", `/api/backups/${backup.number}`).then(request.again);
    },
    async decline() {
      const title = tr("Go on with what was rescued?");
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
        { title: tr("Backups"), picture: "1F4BE", back: "#/parent" },
        h(
          "div.backup-status",
          { role: "status" },
          working && notice({ picture: "23F3", text: tr("One moment…") }),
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
    ? tr("This is the last good backup:")
    : tr("It has no backup from before. If you took one home, restore it below.");
  const text = [LOSSES[code], " ", advice];
  return notice(
    { picture: "1FA79", text, look: "warning" },
    last && [h("strong", moment(last.made_at)), contents(last)],
    h(
      "div.row",
      last &&
        button({
          icon: "undo",
          label: tr("Bring it back"),
          look: "go",
          onclick: () => actions.restore(last),
        }),
      button({ label: tr("Go on without"), onclick: actions.decline }),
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
      tr("Keep one somewhere else"),
      tr("One file with your tags, players, own cards, photos and history. Memory cards do wear out."),
      button({
        icon: "download",
        label: tr("Download a backup"),
        look: "primary",
        onclick: actions.fresh,
      }),
      h("p.muted.transfer-note", lastDownload(state)),
    ),
    transfer(
      "1F4EC",
      tr("Bring one back"),
      tr("For a new memory card, or another table. The file is checked before anything is changed."),
      fileButton({
        label: tr("Choose a file"),
        onfile: (file) => actions.upload(file, listing.most_bytes),
      }),
    ),
  );
}

function tooLarge(mostBytes) {
  return tr("A backup can have {size} GB at most. Check that this is the right file.", {
    size: mostBytes / 1e9,
  });
}
