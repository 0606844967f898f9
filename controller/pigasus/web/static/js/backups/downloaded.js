// When a backup last left the table. Those on its own memory card are lost with the card.

import { moment } from "../kit/dates.js";

export function lastDownload({ backup_downloaded_at: seconds }) {
  if (!seconds)
    return { en: "No backup has been downloaded yet.", de: "Noch wurde keine Sicherung heruntergeladen." };
  return {
    en: `Last backup downloaded: ${moment(seconds)}`,
    de: `Letzte Sicherung heruntergeladen: ${moment(seconds)}`,
  };
}
