// The faces to pick from. Each lends its name, so that nobody has to type one.

import { api } from "../kit/index.js";

let faces = null;

/** Resolves to each face's names, by its OpenMoji code. */
export async function loadFaces() {
  faces = faces || (await api("GET", "/api/lobby/faces"));
  return faces;
}
