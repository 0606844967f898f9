// An animal's unsaved edits, and the requests that store them all together or not at all.

import { Refusal, api, confirm, language, tr } from "../kit/index.js";

const MOST_PHOTO_BYTES = 20 * 2 ** 20;

/** `card` is null for a new animal. The editor changes `names` and `traits` in place. */
export function newDraft(deck, card) {
  const base = `/api/cards/${deck.id}`;
  const draft = {
    names: card ? typedNames(card) : {},
    traits: new Set(card ? card.traits : []),
    photo: card && card.photo,
  };
  const atFirst = { photo: draft.photo, summary: summary(draft) };
  let file = null;
  /** The names of a new animal whose save got no reply, and which may be stored all the same. */
  let unanswered = null;

  draft.isChanged = () => summary(draft) !== atFirst.summary;

  /** With null, the photo is removed. */
  draft.setPhoto = (chosen) => {
    if (chosen && chosen.size > MOST_PHOTO_BYTES) {
      throw new Refusal("too-large", tr("A photo can have 20 MB at most. Choose a smaller one."));
    }
    if (file) URL.revokeObjectURL(draft.photo);
    file = chosen;
    draft.photo = file && URL.createObjectURL(file);
  };

  /** Resolves to the card's id. */
  draft.save = async () => {
    const body = { names: { ...draft.names }, traits: Array.from(draft.traits) };
    if (draft.photo !== atFirst.photo || unanswered)
      body.photo = file && (await api("POST", `${base}/photos`, file)).name;
    if (card) return correct(`${base}/cards/${card.id}`, body, card.version).then(() => card.id);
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

/** The same for the same names, however many empty ones go with them. */
export function namesKey(names) {
  return JSON.stringify(
    Object.entries(names)
      .filter(([, name]) => name.trim())
      .sort(),
  );
}

function summary(draft) {
  return JSON.stringify([namesKey(draft.names), Array.from(draft.traits).sort(), draft.photo]);
}

async function correct(url, body, version) {
  try {
    await api("PUT", url, { ...body, based_on: version });
  } catch (error) {
    if (error.code !== "changed-elsewhere") throw error;
    const replace = await confirm({
      title: tr("Replace the newer version?"),
      text: tr(
        "This animal has been saved on another device since you opened it. Your names and answers would replace those.",
      ),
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
  return now.cards.find((card) => !known.has(card.id) && letters(card.typed_names) === letters(names));
}
