// Choosing a language. It takes no reading: the way back from a foreign one is flag, then flag.

import { api } from "./api.js";
import { dialog } from "./dialogs.js";
import { h } from "./dom.js";
import { languages, useLanguage } from "./languages.js";
import { picture } from "./pictures.js";
import { say } from "./voice.js";
import { button, notice, tile } from "./widgets.js";
import { language, tr } from "./words.js";

const TITLE = tr("Language");
const BY_MODEL = "1F916";

/**
 * Shows the flag of the page's language, and opens the picker. The choice holds for every tablet,
 * or `onlyHere` for a device that has not been let in.
 */
export function languageButton({ withName = false, onlyHere = false } = {}) {
  const now = languages().find(({ code }) => code === language());
  return button({
    icon: now ? now.flag : "1F310",
    title: now ? tr("Language: {name}", { name: now.name }) : TITLE,
    label: withName && (now ? now.name : TITLE),
    look: withName ? "" : "quiet",
    "data-opens": "languages",
    onclick: () => openPicker(onlyHere),
  });
}

function openPicker(onlyHere) {
  const choose = async ({ code, name }, close) => {
    if (!onlyHere) await api("PUT", "/api/language", { language: code });
    await useLanguage(code);
    close();
    if (code === language()) say(name);
  };
  const option = (each, close) =>
    tile({
      key: each.code,
      picture: each.flag,
      label: h("span", { lang: each.code }, each.name),
      mark: each.model_labelled && picture(BY_MODEL, tr("Translated by an AI model")),
      chosen: each.code === language(),
      "data-language": each.code,
      onclick: () => choose(each, close),
    });
  const body = (close) => [
    h(
      "div.tiles.small.languages",
      languages().map((each) => option(each, close)),
    ),
    languages().some((each) => each.model_labelled) &&
      notice({
        picture: BY_MODEL,
        text: tr("Translated by an AI model. No native speaker has checked it, so some words may be odd."),
      }),
  ];
  dialog({ title: TITLE, picture: "1F310", body });
}
