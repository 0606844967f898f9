// What only a parent can mend about the readers. The table plays on, so the children's screens leave it out.

import { notice } from "../kit/index.js";

export function firmwareNotice({ firmware }) {
  return firmware && notice({ picture: "1F527", text: firmware.message });
}

export function timingNotice({ timing }) {
  return timing && notice({ picture: "23F1", text: timing.message });
}
