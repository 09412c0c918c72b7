/** Explains why a piece cannot be selected. `legal` alone decides that, and this module only words it. */

/** @import { Scene, Spot } from "./state.js" */

import { spelled } from "../../shell/words.js";
import { AIMED } from "./paths.js";
import { cardAt, gangOn, parseSpot, placeOf } from "./state.js";

export const GOVERNOR_STAYS_OUT = "The Governor never goes into the saloon.";

/**
 * Returns why one of the viewer's characters cannot use its ability from any column, or null.
 * @param {Scene} scene
 * @param {string} character
 */
export function obstacle(scene, character) {
  const { ballots, bullets, handcuffs, cameras } = gangOn(scene, "near");
  /** @type {Record<string, string | false>} */
  const lacks = {
    governor: ballots <= gangOn(scene, "far").ballots && "You do not lead in ballots yet.",
    hitman: !bullets && "You have no bullet.",
    sheriff: !handcuffs && "You have no handcuff.",
    reporter: !cameras && "You have no camera.",
  };
  return lacks[character] || null;
}

/**
 * @param {Scene} scene
 * @param {Spot[]} picked
 * @param {Spot} spot
 */
export function whyNot(scene, picked, spot) {
  const { row, place } = parseSpot(spot);
  const { phase, tokens, stock_size } = scene.view.state;
  const actor = picked.length ? cardAt(scene, picked[0])?.character : null;
  if (phase === "defending") return "Your Bandit is under arrest. Only a Reverend who covers him can stop it.";
  if (row === "far-saloon") return "Nobody can touch a character in the other saloon.";
  if (row === "token" && !tokens[place]) return `There is no token in column ${place}.`;
  if (row === "stock" && !stock_size) return "The stock is empty.";
  if (row === "near" && cardAt(scene, spot)?.jailed) return `Your Bandit is in jail. ${howToFree(scene)}`;
  if (row === "near" || row === "near-saloon") return GOVERNOR_STAYS_OUT;
  if (!actor) return "Point first at the character of yours who is to act.";
  if (parseSpot(picked[0]).row === "near-saloon") return `Your ${spelled(actor)} can do nothing from the saloon.`;
  if (row === "far") return whyNotAim(scene, actor, spot);
  if (row === "stock") return actor === "storekeep" ? "No token is in reach." : "Only the Storekeep can use the stock.";
  if (actor === "storekeep") return `Your Storekeep does not reach column ${place}.`;
  return `Your ${spelled(actor)} can look at or call only the token in column ${parseSpot(picked[0]).place}.`;
}

/** @param {Scene} scene */
function howToFree(scene) {
  if (scene.legal.some(({ type }) => type === "free")) return "To free him, point at your Reverend and then at him.";
  const inSaloon = placeOf(gangOn(scene, "near").street, "reverend") < 0;
  return `To free him, your Reverend must ${inSaloon ? "leave the saloon and " : ""}have him on his left.`;
}

/**
 * @param {Scene} scene
 * @param {string} actor
 * @param {Spot} spot
 */
function whyNotAim(scene, actor, spot) {
  const target = cardAt(scene, spot);
  if (!Object.values(AIMED).some(([character]) => character === actor))
    return `Your ${spelled(actor)} can do nothing to the other street.`;
  if (actor === "sheriff" && target?.jailed) return "Their Bandit is in jail already.";
  if (actor === "reporter" && target?.camera) return "That character is under a camera already.";
  if (actor === "dancer") return "Your Dancer lures only from a column next to her own.";
  return obstacle(scene, actor) ?? `Your ${spelled(actor)} does not reach column ${parseSpot(spot).place}.`;
}
