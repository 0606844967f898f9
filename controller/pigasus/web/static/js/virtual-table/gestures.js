// Dragging and tapping pieces, by mouse and by several fingers at once. Safari 12 has no pointer events.

import { live, pieceOf, redraw } from "../kit/index.js";
import { input, move, tapPiece, tapPlace } from "./moves.js";

const SLOP_PX = 8;

let dropped = false;

export function watchGestures(root) {
  root.addEventListener("mousedown", pressMouse);
  root.addEventListener("touchstart", pressFingers, { passive: true });
  root.addEventListener("click", tap);
  // iOS lets a drag stop the page from scrolling only where such a listener was there before the touch.
  window.addEventListener("touchmove", () => {}, { passive: false });
}

function pieceUnder(element) {
  const found = live.state && live.state.virtual_table && element.closest("[data-piece]");
  return found && input.movable.has(found.dataset.piece) ? found : null;
}

function placeUnder(element) {
  return element && element.closest("[data-pad]");
}

function placeOf(element, piece) {
  const { pad, orPads = "", position } = element.dataset;
  if (!live.state.game) return Number(position);
  return orPads.split(" ").find((other) => (input.padsFor(piece) || []).includes(other)) || pad;
}

function tap(event) {
  if (dropped || !live.state || !live.state.virtual_table) return;
  const piece = pieceUnder(event.target);
  const place = placeUnder(event.target);
  if (place) tapPlace(placeOf(place, input.holding), piece && piece.dataset.piece);
  else if (piece && !piece.hasAttribute("data-own-tap")) tapPiece(piece.dataset.piece);
}

function pressMouse(down) {
  const element = down.button === 0 && pieceUnder(down.target);
  if (!element) return;
  const drag = new Drag(element, down);
  const follow = (event) => drag.follow(event);
  const release = (event) => {
    window.removeEventListener("mousemove", follow);
    window.removeEventListener("mouseup", release);
    // The click that ends a drag is no tap.
    dropped = drag.drop(event);
    setTimeout(() => (dropped = false), 0);
  };
  window.addEventListener("mousemove", follow);
  window.addEventListener("mouseup", release);
}

function pressFingers(down) {
  Array.from(down.changedTouches).forEach((first) => {
    const element = pieceUnder(first.target);
    if (element) followFinger(first, new Drag(element, first), element.closest(".scrolls"));
  });
}

/** A touch's events go to the element that it began on, even after that has left the page. */
function followFinger(first, drag, scrolls) {
  const types = ["touchmove", "touchend", "touchcancel"];
  const stop = () => types.forEach((type) => first.target.removeEventListener(type, listen));
  function listen(event) {
    const touch = Array.from(event.changedTouches).find((other) => other.identifier === first.identifier);
    if (!touch) return;
    if (event.type === "touchmove") {
      const sideways = Math.abs(touch.clientX - first.clientX) > 2 * Math.abs(touch.clientY - first.clientY);
      if (scrolls && sideways && !drag.ghost) return stop();
      drag.follow(touch);
    } else {
      stop();
      if (!drag.drop(event.type === "touchend" ? touch : null)) return;
    }
    if (event.cancelable) event.preventDefault();
  }
  types.forEach((type) => first.target.addEventListener(type, listen, { passive: false }));
}

/** What follows the finger: a copy of the element's picture, which may be a name tag or a card's back. */
function ghostOf(element, { kind, picture }) {
  const shown = element.matches(".picture") ? element : element.querySelector(".picture");
  const ghost = shown ? shown.cloneNode(true) : Object.assign(new Image(), { src: picture, alt: "" });
  ["data-piece", "style"].forEach((name) => ghost.removeAttribute(name));
  ghost.setAttribute("class", `ghost ghost-${kind}`);
  return ghost;
}

/** One piece being dragged, from the press to the drop. */
class Drag {
  constructor(element, { clientX, clientY }) {
    this.element = element;
    this.piece = element.dataset.piece;
    this.from = { clientX, clientY };
    this.ghost = null;
    this.over = null;
  }

  follow({ clientX, clientY }) {
    if (!this.ghost && Math.hypot(clientX - this.from.clientX, clientY - this.from.clientY) < SLOP_PX) return;
    if (!this.ghost) {
      this.ghost = ghostOf(this.element, pieceOf(this.piece));
      document.body.appendChild(this.ghost);
      this.element.setAttribute("data-dragged", "");
      input.dragging = this.piece;
      redraw();
    }
    this.ghost.style.transform = `translate(${clientX}px, ${clientY}px)`;
    this.hover(placeUnder(document.elementFromPoint(clientX, clientY)));
  }

  hover(place) {
    if (this.over) this.over.removeAttribute("data-over");
    this.over = place;
    if (place) place.setAttribute("data-over", "");
  }

  /** Whether it had become a drag. With no point, nothing moves. */
  drop(point) {
    if (!this.ghost) return false;
    const place = point && placeUnder(document.elementFromPoint(point.clientX, point.clientY));
    this.ghost.remove();
    this.element.removeAttribute("data-dragged");
    this.hover(null);
    input.dragging = null;
    redraw();
    if (point && input.movable.has(this.piece)) move(this.piece, place ? placeOf(place, this.piece) : null);
    return true;
  }
}
