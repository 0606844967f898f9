// The backups on the table's own memory card.

import { moment } from "../kit/dates.js";
import { button, h, joined, notice, tr, trPlural } from "../kit/index.js";

const REASONS = {
  "before-restore": tr("before a restore"),
  "before-damage": tr("before the loss"),
};

/** What a backup holds, in one line. */
export function contents({ counts, size_bytes: sizeBytes }) {
  const parts = [
    trPlural("{n} game", "{n} games", counts.games),
    trPlural("{n} player", "{n} players", counts.players),
    trPlural("{n} tag", "{n} tags", counts.tags),
    trPlural("{n} own or changed card", "{n} own or changed cards", counts.cards),
    tr("{size} MB", { size: Math.ceil(sizeBytes / 1e5) / 10 }),
  ];
  return h("span.muted", joined(parts, " · "));
}

/** The list of backups, each with its buttons. */
export function kept({ automatic, backups }, actions) {
  if (!automatic) {
    return notice({
      text: tr("This table keeps nothing when it stops, so it makes no backups by itself."),
    });
  }
  return [
    h(
      "div",
      h("h2", tr("On the table")),
      h(
        "p.muted",
        tr(
          "The table makes and checks backups by itself, and thins out old ones. Those with a label stay until you delete them.",
        ),
      ),
    ),
    backups.length > 0 &&
      h(
        "ul.card.backups",
        backups.map((backup) => row(backup, actions)),
      ),
  ];
}

function row(backup, actions) {
  const reason = REASONS[backup.reason];
  return h(
    "li",
    { key: backup.number },
    h(
      "div.stack.tight",
      h("p", h("strong", moment(backup.made_at)), " ", reason && h("span.badge", reason)),
      contents(backup),
    ),
    h(
      "div.row",
      button({
        icon: "undo",
        label: tr("Restore"),
        look: "small",
        onclick: () => actions.restore(backup),
      }),
      button({
        icon: "download",
        title: tr("Download"),
        look: "small",
        onclick: () => actions.download(backup),
      }),
      button({
        icon: "close",
        title: tr("Delete"),
        look: "small",
        onclick: () => actions.remove(backup),
      }),
    ),
  );
}
