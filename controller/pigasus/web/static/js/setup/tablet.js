// What a page on plain HTTP cannot do for itself, and the address for a second tablet.

import { h, notice, page, tr } from "../kit/index.js";
import { invitationCard } from "../parent/invitation.js";

const TIPS = {
  "1F634": tr(
    "Keep it awake. On an iPad: Settings, Display & Brightness, Auto-Lock, Never. On Android: Settings, Display, Screen timeout.",
  ),
  "1F512": tr(
    "Keep small fingers in the game. On an iPad: Settings, Accessibility (under General on iOS 12), Guided Access, then click the home or top button three times. On Android: pin the app.",
  ),
  "1F50A": tr("Switch silent mode off, or the clicks cannot be heard."),
};

export function tablet() {
  const invitation = invitationCard();
  const render = () =>
    page(
      {
        title: tr("Prepare the tablet"),
        picture: "1F4F1",
        back: "#/setup",
      },
      h(
        "div.columns",
        h(
          "div.stack",
          Object.keys(TIPS).map((source) => notice({ picture: source, text: TIPS[source] })),
        ),
        invitation.render(),
      ),
    );
  return { render };
}
