/** Handles the selection of pieces: while arranging, while making a move, and while only watching. */

/** @import { Action } from "../../shell/types.js" */
/** @import { About, Scene, Spot } from "./state.js" */

import { keepLineUp } from "./line-up.js";
import { pathsTo } from "./paths.js";
import { GOVERNOR_STAYS_OUT, whyNot } from "./reasons.js";
import { COLUMNS, cardAt, gangOn, parseSpot, spotAt } from "./state.js";

/**
 * @typedef {object} PieceSelection
 * @property {Spot[]} picked
 * @property {Map<Spot, string>} next What can be pointed at now, with a word for what that would do.
 * @property {Action[]} offers The actions that the picked pieces make.
 * @property {(spot: Spot) => string | undefined} point Changes the draft, or returns why the piece cannot be used.
 */

/**
 * @param {Scene} scene
 * @returns {PieceSelection}
 */
export function selectionFor(scene) {
  if (!scene.legal.length) return { picked: [], next: new Map(), offers: [], point: () => undefined };
  return scene.view.state.phase === "arranging" ? arranging(scene) : moving(scene);
}

/**
 * Selects a piece if it can be used, and describes it either way.
 * @param {Scene} scene
 * @param {PieceSelection} selection
 * @param {About} touched
 */
export function touch(scene, selection, touched) {
  const refusal = selection.point(touched.spot);
  const onlyAsking = !selection.picked.length && touched.subjects.length && touched.spot.startsWith("far");
  if (refusal && !onlyAsking) scene.explain(refusal);
  scene.draft.about = touched;
  scene.redraw();
}

/** @param {Scene} scene */
export function cancel(scene) {
  scene.draft.picked = [];
  scene.draft.about = undefined;
  scene.redraw();
}

/**
 * @param {Scene} scene
 * @returns {PieceSelection}
 */
function arranging(scene) {
  const picked = scene.draft.picked ?? [];
  const [held] = picked;
  const { street, saloon } = gangOn(scene, "near");
  const spots = [
    ...COLUMNS.map((column) => spotAt("near", column)),
    ...saloon.map((_, at) => spotAt("near-saloon", at)),
  ];
  /** @param {Spot[]} pair */
  const barred = (...pair) =>
    pair.some((spot) => cardAt(scene, spot)?.character === "governor") &&
    pair.some((spot) => parseSpot(spot).row === "near-saloon");

  /** @param {Spot} spot */
  function point(spot) {
    if (!spots.includes(spot)) return "For now you can only arrange your own street and saloon.";
    if (held && barred(held, spot)) return GOVERNOR_STAYS_OUT;
    scene.draft.picked = held ? [] : [spot];
    if (!held) return;
    const cards = [...street, ...saloon];
    const [one, other] = [spots.indexOf(held), spots.indexOf(spot)];
    keepLineUp(scene, cards.with(one, cards[other]).with(other, cards[one]));
  }
  const free = spots.filter((spot) => !held || (spot !== held && !barred(held, spot)));
  return { picked, next: new Map(free.map((spot) => [spot, ""])), offers: [], point };
}

/**
 * @param {Scene} scene
 * @returns {PieceSelection}
 */
function moving(scene) {
  const picked = scene.draft.picked ?? [];
  const paths = scene.legal.flatMap((action) => pathsTo(action, gangOn(scene, "near")));
  /** @param {Spot[]} spots */
  const through = (spots) => paths.filter(({ path }) => spots.every((spot, step) => path[step] === spot));
  const open = through(picked);
  const labelled = picked.length > 0 || scene.view.state.phase === "defending";
  /** @type {PieceSelection["next"]} */
  const next = new Map();
  for (const { path, verb, lastVerb = verb } of open) {
    const spot = path[picked.length];
    const word = spot === path.at(-1) ? lastVerb : verb;
    if (spot && !next.has(spot)) next.set(spot, labelled ? word : "");
  }

  /** @param {Spot} spot */
  function point(spot) {
    const meant = picked.includes(spot)
      ? picked.slice(0, picked.indexOf(spot))
      : interpretations(scene, picked, spot).find((spots) => through(spots).length);
    if (!meant) return whyNot(scene, picked, spot);
    scene.draft.picked = meant;
  }
  const offers = open.filter(({ path }) => path.length === picked.length).map(({ action }) => action);
  return { picked, next, offers, point };
}

/**
 * Returns the selections that a click may mean, likeliest first.
 * It may add a step, replace earlier steps, or imply the character that faces the piece.
 * @param {Scene} scene
 * @param {Spot[]} picked
 * @param {Spot} spot
 * @returns {Spot[][]}
 */
function interpretations(scene, picked, spot) {
  const { row, place } = parseSpot(spot);
  if (scene.view.state.phase === "defending") return [[spot]];
  if (!picked.length) return row === "token" || row === "far" ? [[spotAt("near", place), spot]] : [[spot]];
  if (row === "near" && picked.length > 1) return [[...picked.slice(0, 2), spot], [spot]];
  const shorter = picked.map((_, step) => [...picked.slice(0, picked.length - step), spot]);
  return row === "near-saloon" && parseSpot(picked[0]).row === row ? [[spot]] : shorter;
}
