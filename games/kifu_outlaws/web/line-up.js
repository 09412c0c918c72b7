/**
 * Keeps a line-up that has not been sent over a reload.
 * It is a secret, so it is kept in `sessionStorage`, which ends with the tab, under the table's and the player's ids.
 */

/** @import { Card, Scene } from "./state.js" */

import { COLUMNS, gangOn, placeOf } from "./state.js";

/** @param {Scene} scene */
function storageKey({ view }) {
  return `kifu.outlaws.line-up.${view.id}.${view.seats[Number(view.you)].player}`;
}

/**
 * @param {Scene} scene
 * @param {Card[]} layout The street and then the saloon.
 */
export function keepLineUp(scene, layout) {
  scene.draft.layout = layout;
  sessionStorage.setItem(storageKey(scene), layout.map((card) => card.character).join());
}

/**
 * Puts the kept line-up into the draft while the player is arranging, and deletes it once that is over.
 * @param {Scene} scene
 */
export function resumeLineUp(scene) {
  const { view, feed, legal, draft } = scene;
  if (view.you === null) return;
  const arranged = feed.some(({ facts }) => facts.some(({ type, seat }) => type === "arranged" && seat === view.you));
  if (arranged || view.status !== "playing") sessionStorage.removeItem(storageKey(scene));
  else if (legal.length) draft.layout ??= keptLineUp(scene);
}

/**
 * Returns the kept layout, unless there is none or it is not one that the rules allow.
 * @param {Scene} scene
 */
function keptLineUp(scene) {
  const { street, saloon } = gangOn(scene, "near");
  const cards = [...street, ...saloon];
  const names = new Set(sessionStorage.getItem(storageKey(scene))?.split(","));
  const layout = [...names].flatMap((name) => cards.filter((card) => card.character === name));
  return layout.length === cards.length && placeOf(layout, "governor") < COLUMNS.length ? layout : undefined;
}
