// Describes elements, and patches the page to match. Elements that stay are never replaced, so a tap, a
// drag, typing or an animation outlives a state push. Strings only ever become text nodes.

import { runHandler, ignoreDoubleTap } from "./handlers.js";
import { isText, t } from "./words.js";

const SVG = "http://www.w3.org/2000/svg";
const NOT_ATTRIBUTES = ["key", "style", "value", "checked", "ondraw"];

/**
 * h("button.button.primary", {onclick: save}, tr("Save"))
 *
 * Children: elements, strings, numbers, texts, arrays of these; null, undefined and false are left out.
 * Attributes (optional) may be texts too; null, undefined and false remove one. Special ones:
 *   key             keeps an element's identity among its siblings; a new key makes a new element
 *   class           a string, or {name: condition}
 *   style           {"left": "5%", "--seat": "red"}, with the names of CSS
 *   value, checked  the control's state; what was typed stays until `value` itself changes
 *   onclick, on...  a handler; see handlers.js
 *   ondraw          called with the element after every drawing, to measure it
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const props = isProps(children[0]) ? Object.assign({}, children.shift()) : {};
  const more = props.class || {};
  const named = typeof more === "string" ? [more] : Object.keys(more).filter((name) => more[name]);
  props.class = classes.concat(named).join(" ") || null;
  Object.keys(props).forEach((name) => {
    if (isText(props[name])) props[name] = t(props[name]);
  });
  return new Part(tag || "div", props, flatten(children));
}

/** Makes the children of `root` match `content`. */
export function patch(root, content) {
  const measures = [];
  const parts = flatten([content]);
  patchChildren(root, parts, measures);
  measures.forEach((measure) => measure());
}

/** An element as h() has described it. */
class Part {
  constructor(tag, props, children) {
    this.tag = tag;
    this.props = props;
    this.children = children;
    // Without a key, the tag and first class tell an element from a sibling that comes and goes.
    const keyed = props.key !== undefined;
    this.identity = keyed ? `${tag}#${props.key}` : `${tag}.${(props.class || "").split(" ")[0]}`;
  }
}

function isProps(value) {
  return Boolean(value) && value.constructor === Object && !isText(value);
}

function flatten(children, into = []) {
  children.forEach((child) => {
    if (Array.isArray(child)) flatten(child, into);
    else if (child instanceof Part) into.push(child);
    else if (child !== null && child !== undefined && child !== false) into.push(t(child));
  });
  return into;
}

function patchChildren(parent, parts, measures) {
  const spare = new Map();
  Array.from(parent.childNodes).forEach((node) => {
    const identity = node.drawnAs ? node.drawnAs.identity : node.nodeName;
    if (!spare.has(identity)) spare.set(identity, []);
    spare.get(identity).push(node);
  });
  const nodes = parts.map(
    (part) => (spare.get(part.identity || "#text") || []).shift() || create(part, parent),
  );
  // Leavers go first: moving an element that stays would restart its animation and take its focus.
  spare.forEach((leavers) => leavers.forEach((node) => parent.removeChild(node)));
  nodes.forEach((node, index) => {
    const part = parts[index];
    if (part instanceof Part) patchElement(node, part, measures);
    else if (node.data !== part) node.data = part;
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] || null);
  });
}

function create(part, parent) {
  if (!(part instanceof Part)) return document.createTextNode(part);
  const drawn = part.tag === "svg" || parent.namespaceURI === SVG;
  return drawn ? document.createElementNS(SVG, part.tag) : document.createElement(part.tag);
}

function patchElement(element, part, measures) {
  const old = element.drawnAs ? element.drawnAs.props : {};
  const props = part.props;
  if (!element.drawnAs && props.onclick) ignoreDoubleTap(element);
  element.drawnAs = part;
  changed(old, props).forEach((name) => {
    if (NOT_ATTRIBUTES.includes(name)) return;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), handle);
    else setAttribute(element, name, props[name]);
  });
  const style = props.style || {};
  changed(old.style || {}, style).forEach((name) => {
    element.style.setProperty(name, style[name] === undefined ? null : style[name]);
  });
  patchChildren(element, part.children, measures);
  if ("checked" in props) element.checked = Boolean(props.checked);
  if (props.value !== old.value) {
    const value = props.value === null || props.value === undefined ? "" : String(props.value);
    if (element.value !== value) element.value = value;
  }
  if (props.ondraw) measures.push(() => props.ondraw(element));
}

function changed(old, next) {
  return Object.keys(Object.assign({}, old, next)).filter((name) => old[name] !== next[name]);
}

function setAttribute(element, name, value) {
  const spelledOut = name.startsWith("aria-") && typeof value === "boolean";
  if (spelledOut) element.setAttribute(name, String(value));
  else if (value === null || value === undefined || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

function handle(event) {
  const element = event.currentTarget;
  const handler = element.drawnAs.props[`on${event.type}`];
  if (handler) runHandler(element, event, handler);
}
