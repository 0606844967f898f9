// Further names under which the table may be opened, such as the one that a router gives it.

import { fetched } from "../kit/fetched.js";
import { api, button, field, h, tr } from "../kit/index.js";

const URL = "/api/host-names";
const WHY = tr(
  "If your router gives the table a name that it refuses, such as pigasus.station, allow it here. Allow only your own network’s names.",
);

/** Returns the function that draws the card. */
export function hostNamesCard() {
  const reply = fetched();
  let typed = "";
  return () => {
    const { names = [] } = reply.get(URL, "") || {};
    const save = (wanted) => api("PUT", URL, { names: wanted }).then(reply.again);
    const add = async () => {
      // People paste the whole address.
      await save([...names, typed.trim().replace(/^\w+:\/\/|[:/].*$/g, "")]);
      typed = "";
    };
    const row = (name) =>
      h(
        "div.row",
        { key: name },
        h("strong.grow", name),
        button({
          icon: "1F5D1",
          title: tr("Remove {name}", { name }),
          onclick: () => save(names.filter((other) => other !== name)),
        }),
      );
    return h(
      "form.card.stack.tight",
      { onsubmit: add },
      h("p.muted", WHY),
      names.map(row),
      field({
        label: tr("Another name for the table"),
        value: typed,
        oninput: (text) => (typed = text),
      }),
      button({
        icon: "check",
        label: tr("Allow"),
        type: "submit",
        disabled: !typed.trim(),
      }),
    );
  };
}
