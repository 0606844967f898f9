// A builder says which readers are fitted so far, so that the doctor leaves the others out.

import { api, button, dialog, h, live, redraw, ring, sickReaders, tr } from "../kit/index.js";

const SILENT = ["dead", "bus", "node-missing"];

export function chooseFitted(pads) {
  const all = pads.map((_, position) => position);
  let chosen = all.filter((position) => pads[position].fitted);
  const choose = (positions) => {
    chosen = positions;
    redraw();
  };
  const answers = (position) =>
    !sickReaders().some((sick) => sick.position === position && SILENT.includes(sick.trouble));
  const place = (position) => {
    const fitted = chosen.includes(position);
    return {
      class: fitted ? "tried" : "unfitted",
      label: fitted
        ? tr("Fitted: {pad}", { pad: pads[position].name })
        : tr("Not fitted: {pad}", { pad: pads[position].name }),
      content: h("span.doctor-number", position),
      onclick: () => choose(all.filter((other) => chosen.includes(other) !== (other === position))),
    };
  };
  const body = (close) =>
    h(
      "div.columns",
      h("div.doctor-ring.choosing", ring({ count: live.state.readers, place })),
      h(
        "div.stack",
        h(
          "p",
          tr("Still building? Tap the places that have no reader yet. The doctor then leaves them out."),
        ),
        h(
          "div.row",
          button({
            label: tr("Only those that answer"),
            look: "small",
            onclick: () => choose(all.filter(answers)),
          }),
          button({ label: tr("All are fitted"), look: "small", onclick: () => choose(all) }),
        ),
        button({
          icon: "check",
          label: tr("Done"),
          look: "go stays",
          disabled: !chosen.length,
          onclick: () => api("PUT", "/api/doctor/fitted", { positions: chosen }).then(close),
        }),
      ),
    );
  return dialog({ title: tr("Fitted readers"), picture: "1F527", body, wide: true });
}
