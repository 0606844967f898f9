// Choosing a picture for a card or a trait: a photo, or an OpenMoji that is searched for or browsed.

import { fetched } from "../kit/fetched.js";
import { button, dialog, field, h, language, notice, picture, tr } from "../kit/index.js";
import { shownName } from "./names.js";
import { photoButton } from "./picture-draft.js";

const LONGEST_SEARCH = 60;
const CREDIT = tr("Pictures: OpenMoji (openmoji.org), CC BY-SA 4.0.");

/** They put the choice into `draft`, which is from picture-draft.js. `names` are the card's or the trait's. */
export function pictureButtons(draft, names) {
  const onclick = () => void choosePicture(shownName(names), draft);
  return h(
    "div.picture-buttons",
    photoButton(draft),
    button({ icon: "1F5BC", label: tr("Picture"), onclick }),
  );
}

/** Opens on the matches for `name`. */
function choosePicture(name, draft) {
  const [groups, pictures] = [fetched(), fetched()];
  let search = name;
  let group = null;
  /** The last reply stays while the next is on its way, so that typing does not make the grid flicker. */
  let shown = null;

  const groupButton = ({ id, names, picture: source }) =>
    h(
      "button.picture-group",
      {
        type: "button",
        title: names,
        "aria-label": names,
        "aria-pressed": id === group,
        onclick: () => ([group, search] = [id, ""]),
      },
      picture(source),
    );

  const body = (close) => {
    const all = groups.get("/api/openmoji/groups");
    if (!all) return groups.trouble();
    const text = search.trim();
    group = text ? null : group || all[0].id;
    const query = text ? `?text=${encodeURIComponent(text)}&` : `/groups/${group}?`;
    const found = pictures.get(`/api/openmoji${query}language=${language()}`);
    shown = found || shown;
    const option = (each) =>
      h(
        "button.picture-option",
        {
          key: each.id,
          type: "button",
          title: each.name,
          "aria-pressed": each.picture === draft.address,
          onclick: () => close(draft.setPicture(each)),
        },
        picture(each.picture, each.name),
      );
    return [
      h(
        "div.picture-bar",
        field({
          label: tr("Search"),
          value: search,
          maxlength: LONGEST_SEARCH,
          oninput: (typed) => (search = typed),
        }),
        photoButton(draft, close),
      ),
      h("div.picture-groups", all.map(groupButton)),
      h(
        "div.picture-results",
        { key: group || "matches" },
        group && h("h3", all.find((each) => each.id === group).names),
        pictures.trouble(),
        shown &&
          !shown.length &&
          notice({
            picture: "1F50D",
            text: tr("No picture has that name. Try another word, tap a group above, or take a photo."),
          }),
        h("div.picture-options", (shown || []).map(option)),
      ),
      h("p.muted", CREDIT),
    ];
  };
  return dialog({ title: tr("Choose a picture"), picture: "1F5BC", body, wide: true });
}
