// When a backup last left the table. Those on its own memory card are lost with the card.

import { moment } from "../kit/dates.js";
import { tr } from "../kit/index.js";

export function lastDownload({ backup_downloaded_at: seconds }) {
  if (!seconds) return tr("No backup has been downloaded yet.");
  return tr("Last backup downloaded: {when}", { when: moment(seconds) });
}
