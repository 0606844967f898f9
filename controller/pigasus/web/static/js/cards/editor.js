// One card: its names, its picture and a switch for each trait. Nothing is stored before "Save".

import { api, button, confirm, h, live, notice, t, toast, toggle, tr } from "../kit/index.js";
import { pictureButtons } from "./chooser.js";
import { newDraft } from "./draft.js";
import { nameFields, namesKey } from "./names.js";
import { ORIGINS } from "./origins.js";
import { wordingFor } from "./wording.js";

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
      await finish(tr("Saved."), thenTag ? `#/setup/piece/${id}/${deck.id}` : overview);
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
      onclick: () =>
        card && !draft.isChanged() ? (location.hash = `#/setup/piece/${card.id}/${deck.id}`) : save(true),
    });

  const render = () =>
    h(
      "div.page",
      h(
        "div.page-head",
        button({ icon: "back", title: tr("Back"), href: overview }),
        h("h1", card ? card.names : wordingFor(deck).newCard),
        saveButton(),
      ),
      h(
        "div.card-editor",
        { class: { saving } },
        h(
          "div.stack",
          portrait(deck, draft, card),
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
      draft.picture.clear();
      window.removeEventListener("beforeunload", warn);
    },
  };
}

/** Whether the family has added the card or changed it, so that there is something to delete or reset. */
function isFamilys(card) {
  const content = ({ names, traits }) => JSON.stringify([namesKey(names), traits]);
  return !card.original || Boolean(card.photo || card.chosen) || content(card) !== content(card.original);
}

function portrait(deck, draft, card) {
  const original = card && card.original;
  return h(
    "div.card.stack",
    h(
      "div.card-portrait",
      draft.picture.draw(original ? original.drawing : deck.blank),
      draft.picture.address &&
        button({
          icon: "close",
          look: "small",
          title: draft.picture.isPhoto ? tr("Remove the photo") : tr("Remove the picture"),
          onclick: draft.picture.clear,
        }),
    ),
    pictureButtons(draft.picture, draft.names),
    nameFields(draft.names, original),
  );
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
        disabled: deck.computed,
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
