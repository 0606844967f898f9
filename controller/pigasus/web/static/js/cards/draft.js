// A card's unsaved edits, and the requests that store them all together or not at all.

import { Refusal, api, confirm, language, tr } from "../kit/index.js";
import { namesKey } from "./names.js";
import { pictureDraft } from "./picture-draft.js";
import { wordingFor } from "./wording.js";

/** `card` is null for a new one. The editor changes `names` and `traits` in place. */
export function newDraft(deck, card) {
  const base = `/api/cards/${deck.id}`;
  const photo = card && card.photo;
  const draft = {
    names: card ? typedNames(card) : {},
    traits: new Set(card ? card.traits : []),
    picture: pictureDraft(deck, photo || (card && card.chosen ? card.drawing : null), Boolean(photo)),
  };
  const atFirst = summary(draft);
  /** The names of a new card whose save got no reply, and which may be stored all the same. */
  let unanswered = null;

  draft.isChanged = () => summary(draft) !== atFirst;

  /** Resolves to the card's id. */
  draft.save = async () => {
    const body = { names: { ...draft.names }, traits: Array.from(draft.traits) };
    if (draft.picture.isChanged() || unanswered) Object.assign(body, await draft.picture.fields());
    if (card) return correct(deck, card, body).then(() => card.id);
    const stored = unanswered && (await storedMeanwhile(deck, unanswered));
    if (stored) return api("PUT", `${base}/cards/${stored.id}`, body).then(() => stored.id);
    const added = await api("POST", `${base}/cards`, body).catch((error) => {
      if (error.code === "unreachable") unanswered = body.names;
      throw error;
    });
    return added.id;
  };

  return draft;
}

/** Version 0.1.0 stored a name that was typed once in each language, so all but one of them are copies. */
function typedNames(card) {
  const names = Object.values(card.typed_names).filter(Boolean);
  const copies = !card.original && names.length > 1 && new Set(names).size === 1;
  return copies ? { [language()]: names[0] } : { ...card.typed_names };
}

function summary(draft) {
  return JSON.stringify([namesKey(draft.names), Array.from(draft.traits).sort(), draft.picture.address]);
}

async function correct(deck, card, body) {
  const url = `/api/cards/${deck.id}/cards/${card.id}`;
  try {
    await api("PUT", url, { ...body, based_on: card.version });
  } catch (error) {
    if (error.code !== "changed-elsewhere") throw error;
    const replace = await confirm({
      title: tr("Replace the newer version?"),
      text: wordingFor(deck).savedElsewhere,
      yes: tr("Replace"),
    });
    if (!replace) throw new Refusal("cancelled", null);
    await api("PUT", url, body);
  }
}

/** The card of these names that has joined `deck` since the editor was opened. */
async function storedMeanwhile(deck, names) {
  const letters = (typed) => namesKey(typed).normalize().replace(/\s/g, "");
  const known = new Set(deck.cards.map((card) => card.id));
  const now = (await api("GET", "/api/cards")).find((each) => each.id === deck.id);
  return now && now.cards.find((card) => !known.has(card.id) && letters(card.typed_names) === letters(names));
}
