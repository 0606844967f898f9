// The table's address with its code, which lets another device in.

import { fetched } from "../kit/fetched.js";
import { button, h, language, openInTab, tr } from "../kit/index.js";
import { needsPin, unlock } from "../kit/lock.js";

/** Keep the result: `render(...more)` draws the card, and `again()` fetches a new code. */
export function invitationCard() {
  const invitation = fetched();
  const show = tr("Show the address");

  function content(more) {
    if (needsPin()) return button({ icon: "1F511", label: show, onclick: unlock });
    const found = invitation.get("/api/invitation");
    if (!found) return invitation.failed && button({ icon: "again", label: show, onclick: invitation.again });
    return [
      h("img.qr-code", {
        src: found.qr_code,
        alt: tr("The address as a QR code"),
      }),
      h(
        "div",
        found.addresses.map((address) => h("p.address", address)),
      ),
      h(
        "div.row.centred",
        button({
          icon: "1F5A8",
          label: tr("Print the address"),
          onclick: () => openInTab(`/api/paper/address.pdf?language=${language()}`),
        }),
        more,
      ),
    ];
  }

  const title = tr("Let another device in");
  return {
    again: invitation.again,
    render: (...more) => h("div.card.stack.centred", h("h2", title), content(more)),
  };
}
