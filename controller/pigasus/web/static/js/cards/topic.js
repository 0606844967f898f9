// What a topic's page has besides its cards: its traits, and the buttons for the topic as a whole.

import {
  api,
  button,
  confirm,
  dialog,
  download,
  gameOf,
  h,
  language,
  live,
  picture,
  t,
  toast,
  tr,
} from "../kit/index.js";
import { choose, setRules } from "../lobby/draft.js";
import { pictureButtons } from "./chooser.js";
import { nameFields, namesKey } from "./names.js";
import { pictureDraft } from "./picture-draft.js";

export function topicButtons(deck, refresh) {
  const small = (icon, label, props) => button({ icon, label, look: "small", ...props });
  const pack = async () => {
    await api("GET", `/api/topics/${deck.id}/pack?preview=true`);
    await download(`/api/topics/${deck.id}/pack?language=${language()}`);
  };
  return h(
    "div.row",
    small("play", tr("Play"), { look: "small go", onclick: () => play(deck) }),
    deck.own && small("270F", tr("Rename"), { onclick: () => rename(deck, refresh) }),
    small("1F5A8", tr("Print"), { href: `#/parent/paper/${deck.id}/topic` }),
    live.state.readers_live && small("1F3F7", tr("Tag the cards"), { href: taggingAddress(deck) }),
    deck.own && small("1F4E6", tr("Download as a pack"), { onclick: pack }),
    deck.own && small("1F5D1", tr("Delete"), { onclick: () => remove(deck) }),
  );
}

export function taggingAddress(deck) {
  return `#/setup/cards/${gameWithTopics().id}/${deck.id}/topic`;
}

/** Those of an own topic can be tapped, to change them. */
export function traitTiles(deck, refresh) {
  const tile = (trait) =>
    h(
      deck.own ? "button.tile" : "div.tile.fixed",
      deck.own
        ? { key: trait.id, type: "button", onclick: () => editTrait(deck, trait, refresh) }
        : { title: trait.about },
      picture(trait.picture, "", { class: { photo: trait.photo } }),
      h("span.tile-label", trait.names),
    );
  return h(
    "section.stack.tight",
    h("h2", tr("Traits")),
    deck.own && h("p.muted", tr("Tap a trait or a card to give it a picture or another name.")),
    h("div.tiles.small.trait-tiles", deck.traits.map(tile)),
  );
}

/** The one that the lobby has chosen, if it takes topics. */
function gameWithTopics() {
  const { lobby } = live.state;
  return [...(lobby ? [gameOf(lobby.kind)] : []), ...live.games].find((each) => each.topics.length);
}

async function play(deck) {
  const { game } = live.state;
  if (game && !game.finished) {
    toast(tr("A game is still on. Finish it, and then choose the topic."), "270B");
    return;
  }
  const chosen = gameWithTopics();
  if (game) await api("DELETE", "/api/game");
  await choose({ kind: chosen.id });
  await setRules(chosen, { topic: deck.id });
  location.hash = "#/";
}

function rename(deck, refresh) {
  const names = { ...deck.typed_names };
  const save = () => api("PUT", `/api/topics/${deck.id}`, { names }).then(refresh);
  form({ title: tr("Rename the topic"), picture: deck.cover }, () => nameFields(names), save);
}

function editTrait(deck, trait, refresh) {
  const names = { ...trait.typed_names };
  const drawing = pictureDraft(deck, trait.picture, trait.photo);
  const fields = () =>
    h(
      "div.trait-editor",
      h("div.stack", h("div.card-portrait", drawing.draw(deck.blank)), pictureButtons(drawing, names)),
      h("div.stack.tight", nameFields(names)),
    );
  // Only what was changed is sent, so that two tablets can share the work on names and pictures.
  const save = async () => {
    const body = drawing.isChanged() ? await drawing.fields() : {};
    if (namesKey(names) !== namesKey(trait.typed_names)) body.names = names;
    await api("PUT", `/api/topics/${deck.id}/traits/${trait.id}`, body).then(refresh);
  };
  form({ title: trait.names, wide: true }, fields, save).then(drawing.clear);
}

/** A dialog that stays open, with what was typed, until `save()` has worked. */
function form(head, fields, save) {
  let saving = false;
  const body = (close) => [
    fields(),
    h(
      "div.row.centred",
      button({ icon: "close", label: tr("Cancel"), onclick: () => close() }),
      button({
        icon: saving ? "23F3" : "check",
        label: saving ? tr("Saving …") : tr("Save"),
        look: "go",
        async onclick() {
          saving = true;
          await save().finally(() => (saving = false));
          toast(tr("Saved."));
          close();
        },
      }),
    ),
  ];
  return dialog({ ...head, body });
}

async function remove(deck) {
  const sure = await confirm({
    title: tr("Delete “{name}”?", { name: t(deck.names) }),
    text: tr(
      "Its cards, pictures and tags are forgotten. Past games stay. To keep a copy, download its pack first.",
    ),
    yes: tr("Delete"),
  });
  if (!sure) return;
  await api("DELETE", `/api/topics/${deck.id}`);
  toast(tr("Deleted."));
  location.hash = "#/topics";
}
