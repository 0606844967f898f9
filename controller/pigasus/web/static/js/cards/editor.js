// One animal: its names, its photo and a switch for each trait. Nothing is stored before "Save".

import {
  api,
  button,
  confirm,
  field,
  fileButton,
  h,
  language,
  languages,
  live,
  notice,
  picture,
  t,
  toast,
  toggle,
  tr,
} from "../kit/index.js";
import { namesKey, newDraft } from "./draft.js";
import { ORIGINS } from "./origins.js";

const LONGEST_NAME = 60;
const UNKNOWN = "/pictures/common/unknown-animal.svg";

/** With no `card`, it adds one. Returns a screen's `render`, `beforeLeaving` and `close`. */
export function openEditor(deck, card, refresh) {
  const draft = newDraft(deck, card);
  const overview = `#/cards/${deck.id}`;
  let saving = false;
  let over = false;

  const finish = async (message, next = overview) => {
    await refresh();
    toast(message);
    if (!over) location.hash = next;
    over = true;
  };

  const save = async (thenTag = false) => {
    if (saving) return;
    saving = true;
    try {
      const id = await draft.save();
      await finish(tr("Saved."), thenTag ? `#/setup/piece/${id}` : overview);
    } finally {
      saving = over;
    }
  };

  const remove = async () => {
    const wording = removal(card);
    if (!(await confirm(wording))) return;
    await api("DELETE", `/api/cards/${deck.id}/cards/${card.id}`);
    await finish(wording.done);
  };

  const unsaved = () => !over && draft.isChanged();
  const warn = (event) => {
    if (!unsaved()) return;
    event.preventDefault();
    event.returnValue = true;
  };
  window.addEventListener("beforeunload", warn);

  const saveButton = () =>
    button({
      icon: saving ? "23F3" : "check",
      label: saving ? tr("Saving …") : tr("Save"),
      look: "go",
      disabled: saving,
      onclick: () => save(),
    });

  const tagButton = () =>
    live.state.readers_live &&
    (!card || card.in_deck) &&
    button({
      icon: "1F3F7",
      label: tr("Tag this card"),
      disabled: saving,
      onclick: () => (card && !draft.isChanged() ? (location.hash = `#/setup/piece/${card.id}`) : save(true)),
    });

  const render = () =>
    h(
      "div.page",
      h(
        "div.page-head",
        button({ icon: "back", title: tr("Back"), href: overview }),
        h("h1", card ? card.names : tr("New animal")),
        saveButton(),
      ),
      h(
        "div.card-editor",
        { class: { saving } },
        h(
          "div.stack",
          portrait(draft, card),
          card && notice({ picture: ORIGINS[card.origin].picture, text: ORIGINS[card.origin].about }),
        ),
        h(
          "div.stack",
          answers(deck, draft),
          h(
            "div.row.editor-foot",
            card &&
              isFamilys(card) &&
              button({ icon: card.original ? "undo" : "close", label: removal(card).yes, onclick: remove }),
            tagButton(),
            saveButton(),
          ),
        ),
      ),
    );

  return {
    render,
    beforeLeaving: () => unsaved() && confirm({ title: tr("Leave without saving?") }),
    close() {
      over = true;
      draft.setPhoto(null);
      window.removeEventListener("beforeunload", warn);
    },
  };
}

/** Whether the family has added the card or changed it, so that there is something to delete or reset. */
function isFamilys(card) {
  const content = ({ names, traits }) => JSON.stringify([namesKey(names), traits]);
  return !card.original || Boolean(card.photo) || content(card) !== content(card.original);
}

function portrait(draft, card) {
  const drawing = card ? card.drawing : UNKNOWN;
  return h(
    "div.card.stack",
    h("div.card-portrait", picture(draft.photo || drawing, "", { class: { photo: draft.photo } })),
    h(
      "div.row.centred",
      fileButton({
        icon: "1F4F7",
        label: tr("Photo"),
        accept: "image/jpeg,image/png,image/webp,image/gif",
        onfile: async (file) => draft.setPhoto(file),
      }),
      draft.photo &&
        button({
          icon: "close",
          title: tr("Remove the photo"),
          onclick: () => draft.setPhoto(null),
        }),
    ),
    nameFields(draft.names, card && card.original),
  );
}

/** One for each language, with the page's own first. */
function nameFields(names, original) {
  const own = ({ code }) => code === language();
  return [...languages().filter(own), ...languages().filter((each) => !own(each))].map(
    ({ code, name, flag }) =>
      h(
        "div.card-name",
        { key: code },
        field({
          label: [picture(flag), " ", tr("Name ({language})", { language: name })],
          lang: code,
          maxlength: LONGEST_NAME,
          value: names[code],
          placeholder: names[code] ? null : standIn(names, original, code),
          oninput: (text) => (names[code] = text),
        }),
      ),
  );
}

/** What the table will call the animal in a language that is left empty. See cards/naming.py. */
function standIn(names, original, code) {
  const keepsAName = original && Object.keys(names).some((each) => names[each] === original.names[each]);
  return keepsAName
    ? original.names[code]
    : languages()
        .map((each) => names[each.code])
        .find(Boolean);
}

function answers(deck, draft) {
  const answer = (trait) =>
    h(
      "div.answer",
      { key: trait.id, class: { yes: draft.traits.has(trait.id) }, title: trait.about },
      toggle({
        label: trait.names,
        icon: trait.picture,
        checked: draft.traits.has(trait.id),
        onchange: (on) => (on ? draft.traits.add(trait.id) : draft.traits.delete(trait.id)),
      }),
    );
  return h("div.card.stack.tight", h("h2", tr("What is true?")), h("div.answers", deck.traits.map(answer)));
}

function removal(card) {
  const name = t(card.names);
  if (card.original) {
    return {
      title: tr("Reset “{name}”?", { name }),
      text: tr("Your names, answers and photo for it are dropped."),
      yes: tr("Reset"),
      done: tr("It is as it was."),
    };
  }
  return {
    title: tr("Delete “{name}”?", { name }),
    text: tr("Its answers, its photo and its tag are forgotten."),
    yes: tr("Delete"),
    done: tr("Deleted."),
  };
}
