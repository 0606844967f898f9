// Draws the whole page from the table's state, and hands each new happening to the open screen.

import { overlays } from "../kit/dialogs.js";
import { h, patch } from "../kit/dom.js";
import { languageIsSettled, useLanguage } from "../kit/languages.js";
import { listenPrivately, live } from "../kit/live.js";
import { drawWith, redraw } from "../kit/redraw.js";
import { playCues } from "../kit/show.js";
import { watchGestures } from "../virtual-table/gestures.js";
import { virtualTable } from "../virtual-table/panel.js";
import { admissionScreen, announceDevice, getLetIn, isShutOut } from "./admission.js";
import { topBar } from "./bar.js";
import { connect } from "./connection.js";
import { answersCover, lockWhenIdle } from "./locking.js";
import { keepPauses, pauseNotice } from "./pause.js";
import { currentScreen, path } from "./router.js";
import { hasStarted, startScreen, watchTaps } from "./start.js";
import { announceTroubles, disconnected, troubles } from "./troubles.js";

const root = document.getElementById("app");

function page() {
  const { state } = live;
  if (isShutOut()) return [admissionScreen(), overlays()];
  if (!state || !hasStarted()) return [startScreen(), overlays()];
  const screen = currentScreen(state);
  const wanted = screen && screen.virtualTable && screen.virtualTable(state);
  const table = wanted && state.virtual_table ? virtualTable(state, wanted) : null;
  return [
    topBar(state, screen),
    h(
      "main.stage",
      { class: { "with-table": table && !wanted.ownRing, "with-trays": table && wanted.ownRing } },
      h(
        "div.screen",
        { key: screen ? [screen.key, ...path()].join("/") : "loading" },
        answersCover(state, screen) || (screen && screen.render(state, path())),
      ),
      table,
    ),
    pauseNotice(state),
    troubles(state),
    disconnected(screen),
    overlays(),
  ];
}

function hear(state, happenings, cues = []) {
  if (state.language) useLanguage(state.language);
  redraw();
  if (!hasStarted()) return;
  const screen = currentScreen(state);
  announceTroubles(state);
  playCues(cues);
  happenings.filter(({ kind }) => kind === "let-in").forEach(announceDevice);
  if (screen && screen.happen) happenings.forEach((happening) => screen.happen(happening, state));
  if (screen && screen.cue) cues.forEach((cue) => screen.cue(cue, state));
}

drawWith(() => languageIsSettled() && patch(root, page()));
window.addEventListener("hashchange", redraw);
window.addEventListener("resize", redraw);
watchTaps();
watchGestures(root);
lockWhenIdle();
keepPauses();
listenPrivately((happening) => hear(live.state, [happening]));
getLetIn().then(() => connect(hear));
