// Everything that a screen or a game's view needs: import { h, button } from "/static/js/kit/index.js".
//
// A SCREEN is a module named in shell/router.js. Its default export is called when the screen opens, and
// returns an object with:
//   render(state, path)        what to show, made with h(). Called at every drawing, so it only describes.
//                              `path` is the rest of the address: ["seal"] for #/cards/seal.
//   happen(happening, state)   optional: once for each new happening, never for an old one.
//   cue(cue, state)            optional: the same for each of the show's cues. The shell has played it.
//   beforeLeaving()            optional: where it has unsaved edits, the promise of a confirm(). No stays.
//   expectsSilence()           optional: true while it explains by itself why the table does not answer.
//   close()                    optional: stop your timers.
//   virtualTable(state)        optional: {kind} shows the virtual table beside it, where there is one.
// The module may also export `styles`, the address of its stylesheet.
//
// A GAME'S VIEW is /games/KIND/view.js, with view.css beside it. A game without one gets simple-view.js.
// It is opened anew for each game played, fills the space below the top bar, and is a screen with these differences:
//   render(state)              `state.game.view` is the game's own; gameOf(kind) has names and pictures.
//                              `state.show` has the messages to draw. Show finish() once `state.game.finished`,
//                              unless `state.show.step` says that a presentation is still on.
//   corrections(state, hand)   optional: the game's part of the parent's hand, in a dialog. The shell adds
//                              undo, abandoning and playing a dead reader's pad. `hand.correct(name, args,
//                              question)` gives a command, after confirm(question); `hand.close()` closes.
//   undoQuestion(state)        for a game with the command undo: what to confirm(), or null for nothing to undo.
//   turn(state)                optional: the seat whose turn it is, where players take turns.
//   help()                     optional: opens the game's help, from a button in the top bar.
//   handCard(id)               optional: {class, content} to add to a card in a secret hand.
//   ownRing                    optional: true where the view draws every pad, each with a `data-pad`
//                              attribute. The virtual table then brings only the trays.
//   deck                       optional: true where the supply is a face-down deck, turned onto the centre.
// An element with `data-pad` takes pieces from the virtual table, and one with `data-piece` can be moved
// like the piece itself. A place may list further pads in `data-or-pads`: a secret card goes to the first
// that accepts it.

export { Refusal, complain } from "./handlers.js";
export { api, command, download, openInTab, press } from "./api.js";
export { confirm, dialog, toast } from "./dialogs.js";
export { h } from "./dom.js";
export { finish } from "./finish.js";
export { onPhone, shrinkToFit } from "./fitting.js";
export { languages } from "./languages.js";
export { gameOf, live, nowUs, pieceOf, playerAt, sickReaders } from "./live.js";
export { unlock } from "./lock.js";
export { isNameTag, orNameTag, shortened } from "./name-tags.js";
export { face, picture, seatShape } from "./pictures.js";
export { pinPad } from "./pin-pad.js";
export { redraw } from "./redraw.js";
export { gameRing, ring } from "./ring.js";
export { askForSeat, chosenSeat, soleSeat } from "./own-seat.js";
export { seatColours } from "./seats.js";
export { lightAt, pictureOf, wordsOf } from "./show.js";
export { sound } from "./sounds.js";
export { hush, say } from "./voice.js";
export {
  button,
  choice,
  field,
  fileButton,
  notice,
  page,
  setting,
  stepper,
  tile,
  toggle,
} from "./widgets.js";
export { joined, labelled, language, list, locale, number, t, tr, trIn, trPlural } from "./words.js";
