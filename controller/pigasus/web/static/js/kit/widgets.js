// The controls that every screen shares. Labels are texts; pictures are as in pictures.js.

import { h } from "./dom.js";
import { picture } from "./pictures.js";
import { number, t, tr } from "./words.js";

/**
 * `look`: any of "primary", "go", "danger", "quiet", "big", "small", and "stays" for one that stays in view
 * at the foot of a long dialog. With `href` it is a link.
 * A button with no `label` needs a `title`. Anything else is passed on as an attribute.
 */
export function button({ label, icon, title, look = "", ...props }) {
  const own = {
    class: label ? look : `${look} round`,
    title,
    "aria-label": title,
    type: props.href ? null : "button",
  };
  return h(
    props.href ? "a.button" : "button.button",
    { ...own, ...props },
    icon && picture(icon),
    label && h("span", label),
  );
}

/** A button that opens the file chooser, or the camera. `onfile(file)` may return a promise. */
export function fileButton({ label, icon = "upload", look = "", accept, onfile }) {
  const onchange = (event) => {
    const file = event.target.files[0];
    event.target.value = "";
    return file && onfile(file);
  };
  return h(
    "label.button",
    { class: look },
    picture(icon),
    h("span", label),
    h("input.unseen", { type: "file", accept, onchange }),
  );
}

/** A large picture to tap, for menus and choices. Put several in a "div.tiles". `mark` goes in its corner. */
export function tile({ label, picture: source, note, chosen, mark, ...props }) {
  return h(
    props.href ? "a.tile" : "button.tile",
    { type: props.href ? null : "button", "aria-pressed": chosen, ...props },
    picture(source),
    h("span.tile-label", label),
    note && h("span.muted", note),
    mark && h("span.tile-mark", mark),
  );
}

/** A switch. `onchange(on)`. */
export function toggle({ label, icon, checked, disabled, onchange }) {
  return h(
    "label.setting",
    caption(label, icon),
    h("input.unseen", {
      type: "checkbox",
      role: "switch",
      checked,
      disabled,
      onchange: (event) => onchange(event.target.checked),
    }),
    h("span.switch"),
  );
}

/** A number without typing. `onchange(value)`; `show(value)` gives its text. */
export function stepper({ label, icon, value, least, most, step = 1, show = number, onchange }) {
  const go = (by) => onchange(Math.min(most, Math.max(least, Number((value + by).toFixed(3)))));
  const name = t(label);
  return h(
    "div.setting",
    { role: "group", "aria-label": label },
    caption(label, icon),
    h(
      "span.stepper",
      button({
        icon: "minus",
        title: tr("{name}: less", { name }),
        disabled: value <= least,
        onclick: () => go(-step),
      }),
      h("output", show(value)),
      button({
        icon: "plus",
        title: tr("{name}: more", { name }),
        disabled: value >= most,
        onclick: () => go(step),
      }),
    ),
  );
}

/** One of a few. `options` is {value: text}. `onchange(value)`. */
export function choice({ label, icon, value, options, onchange }) {
  const option = (id) =>
    h("button", { type: "button", "aria-pressed": id === value, onclick: () => onchange(id) }, options[id]);
  return h(
    "div.setting.wraps",
    { role: "group", "aria-label": label },
    caption(label, icon),
    h("span.choice", Object.keys(options).map(option)),
  );
}

/** A labelled text box. `oninput(text)`; `onenter()` is optional. Anything else is an attribute of the input. */
export function field({ label, oninput, onenter, ...props }) {
  return h(
    "label.field",
    h("span", label),
    h("input", {
      type: "text",
      autocomplete: "off",
      ...props,
      oninput: (event) => oninput(event.target.value),
      onkeydown: onenter && ((event) => event.key === "Enter" && !event.repeat && onenter()),
    }),
  );
}

/** The control that suits one of a game's settings, as /api/games describes it. */
export function setting(spec, value, onchange) {
  const label = spec.names;
  const now = value === undefined ? spec.default : value;
  if (typeof spec.default === "boolean") return toggle({ label, checked: now, onchange });
  if (typeof spec.default === "string") return choice({ label, value: now, options: spec.choices, onchange });
  return stepper({
    label,
    value: now,
    least: spec.least,
    most: spec.most,
    step: stepFor(spec),
    show: (amount) => (spec.id.endsWith("-s") ? tr("{seconds} s", { seconds: amount }) : number(amount)),
    onchange,
  });
}

function stepFor(spec) {
  const size = spec.default || spec.most / 2;
  if (size >= 1000) return 500;
  return size >= 100 ? 50 : 1;
}

/** A picture and a sentence. `look`: "good", "warning" or "bad". */
export function notice({ picture: source = "1F4A1", text, look = "" }, ...more) {
  return h("div.notice", { class: look }, picture(source), h("div.stack.tight", h("p", text), more));
}

/** A screen with a heading and a way back. */
export function page({ title, picture: source, back = "#/", actions }, ...content) {
  return h(
    "div.page",
    h(
      "div.page-head",
      back && button({ icon: "back", title: tr("Back"), href: back }),
      source && picture(source),
      h("h1", title),
      actions,
    ),
    h("div.stack", content),
  );
}

function caption(label, icon) {
  return h("span.caption", icon && picture(icon), h("span", label));
}
