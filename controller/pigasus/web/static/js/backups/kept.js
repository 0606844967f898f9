// The backups on the table's own memory card.

import { moment } from "../kit/dates.js";
import { button, h, notice, number, t } from "../kit/index.js";

const REASONS = {
  "before-restore": { en: "before a restore", de: "vor dem Zurückholen" },
  "before-damage": { en: "before the loss", de: "vor dem Verlust" },
};
const NOUNS = {
  games: [
    { en: "game", de: "Spiel" },
    { en: "games", de: "Spiele" },
  ],
  players: [
    { en: "player", de: "Person" },
    { en: "players", de: "Personen" },
  ],
  tags: [
    { en: "tag", de: "angelerntes Teil" },
    { en: "tags", de: "angelernte Teile" },
  ],
  cards: [
    { en: "own or changed card", de: "eigene oder geänderte Karte" },
    { en: "own or changed cards", de: "eigene oder geänderte Karten" },
  ],
};

/** What a backup holds, in one line. */
export function contents({ counts, size_bytes: sizeBytes }) {
  const part = (key) => `${number(counts[key])} ${t(NOUNS[key][counts[key] === 1 ? 0 : 1])}`;
  const size = `${number(Math.ceil(sizeBytes / 1e5) / 10)}\u00a0MB`;
  return h("span.muted", [...Object.keys(NOUNS).map(part), size].join(" · "));
}

/** The list of backups, each with its buttons. */
export function kept({ automatic, backups }, actions) {
  if (!automatic) {
    return notice({
      text: {
        en: "This table keeps nothing when it stops, so it makes no backups by itself.",
        de: "Dieser Tisch behält nichts, wenn er ausgeht. Deshalb legt er selbst keine Sicherungen an.",
      },
    });
  }
  return [
    h(
      "div",
      h("h2", { en: "On the table", de: "Auf dem Tisch" }),
      h("p.muted", {
        en: "The table makes and checks backups by itself, and thins out old ones. Those with a label stay until you delete them.",
        de: "Der Tisch legt selbst Sicherungen an, prüft sie und dünnt alte aus. Die mit einem Schild bleiben, bis du sie löschst.",
      }),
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
        label: { en: "Restore", de: "Zurückholen" },
        look: "small",
        onclick: () => actions.restore(backup),
      }),
      button({
        icon: "download",
        title: { en: "Download", de: "Herunterladen" },
        look: "small",
        onclick: () => actions.download(backup),
      }),
      button({
        icon: "close",
        title: { en: "Delete", de: "Löschen" },
        look: "small",
        onclick: () => actions.remove(backup),
      }),
    ),
  );
}
