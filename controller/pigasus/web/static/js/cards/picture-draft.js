// The picture of a card or a trait, as it is chosen but not yet saved.

import { Refusal, api, fileButton, picture, tr } from "../kit/index.js";

const MOST_PHOTO_BYTES = 20 * 2 ** 20;

/** `atFirst` is the address of the stored picture. As the draft's `address`, it is null where there is none. */
export function pictureDraft(topic, atFirst, isPhoto) {
  let file = null;
  let id = null;

  const set = (address, newFile = null, newId = null) => {
    if (file) URL.revokeObjectURL(draft.address);
    [file, id] = [newFile, newId];
    Object.assign(draft, { address, isPhoto: Boolean(file) });
  };

  const draft = {
    address: atFirst,
    isPhoto,
    isChanged: () => draft.address !== atFirst,
    clear: () => set(null),
    /** One of GET /api/openmoji. */
    setPicture: (chosen) => set(chosen.picture, null, chosen.id),
    setPhoto(chosen) {
      if (chosen.size > MOST_PHOTO_BYTES) {
        throw new Refusal("too-large", tr("A photo can have 20 MB at most. Choose a smaller one."));
      }
      set(URL.createObjectURL(chosen), chosen);
    },
    /** Uploads a photo, and resolves to the fields that a save needs. */
    fields: async () => ({
      photo: file && (await api("POST", `/api/cards/${topic.id}/photos`, file)).name,
      picture: id,
    }),
    /** `otherwise` is the address of what stands in where there is no picture. */
    draw: (otherwise) => picture(draft.address || otherwise, "", { class: { photo: draft.isPhoto } }),
  };
  return draft;
}

/** Opens the camera or the tablet's photos. `then()` is called once one is in the draft. */
export function photoButton(draft, then = () => {}) {
  return fileButton({
    icon: "1F4F7",
    label: tr("Photo"),
    accept: "image/jpeg,image/png,image/webp,image/gif",
    onfile: async (file) => then(draft.setPhoto(file)),
  });
}
