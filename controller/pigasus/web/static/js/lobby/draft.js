// The game that is being got ready. The table keeps it, as `state.lobby`, for all tablets.

import { api, gameOf, live } from "../kit/index.js";

export function chosenGame() {
  return gameOf(live.state.lobby.kind);
}

export function sitterAt(seat) {
  return live.state.lobby.seats.find((sitter) => sitter.seat === seat);
}

/** `choice` is {kind} or {on_screen}. */
export function choose(choice) {
  return api("PUT", "/api/lobby", choice);
}

/** `who` is {player_id}, {newcomer}, {computer} or {face, age}. */
export function sit(game, seat, who) {
  return api("PUT", `/api/lobby/games/${game.id}/seats/${seat}`, who);
}

export function setRules(game, rules) {
  return api("PUT", `/api/lobby/games/${game.id}/rules`, rules);
}

export function leave(game, seat) {
  return api("DELETE", `/api/lobby/games/${game.id}/seats/${seat}`);
}

export function knownAs(name) {
  return live.state.players.find((player) => player.name.toLowerCase() === name.toLowerCase());
}
