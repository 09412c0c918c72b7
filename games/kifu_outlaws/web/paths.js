/** Each legal action as the pieces that are pointed at to make it. */

/** @import { Action } from "../../shell/types.js" */
/** @import { Gang, Spot } from "./state.js" */

import { placeOf, spotAt } from "./state.js";

/**
 * The verb labels the pieces still to be pointed at, unless the last has a word of its own.
 * @typedef {{action: Action, path: Spot[], verb: string, lastly?: string}} Way
 */

/** @type {Record<string, [character: string, verb: string]>} */
export const AIMED = {
  shoot: ["hitman", "Shoot"],
  arrest: ["sheriff", "Arrest"],
  scout: ["indian", "Scout"],
  lure: ["dancer", "Lure"],
  photograph: ["reporter", "Photo"],
  rob: ["bandit", "Rob"],
};

/**
 * @param {Action} action
 * @param {Gang} gang
 * @returns {Way[]}
 */
export function waysTo(action, gang) {
  /** @type {(verb: string, ...path: Spot[]) => Way} */
  const way = (verb, ...path) => ({ action, verb, path });
  /** @param {string} character */
  const own = (character) => spotAt("near", placeOf(gang.street, character));
  const { type, column, columns } = action;
  switch (type) {
    case "swap":
    case "feint":
      return rotations(columns).map((pair) => way("Swap", ...pair.map((each) => spotAt("near", each))));
    case "saloon": {
      const [entering, leaving, staying] = visitors(action, gang);
      const trades = [way("Trade", entering, leaving, staying), way("Trade", leaving, entering, staying)];
      return trades.map((trade) => ({ ...trade, lastly: "Mix" }));
    }
    case "look":
    case "call":
      return [way("Look/call", spotAt("near", column), spotAt("token", column))];
    case "rearrange":
      return rotations(columns).map((ring) =>
        way("Move", own("storekeep"), ...ring.map((each) => spotAt("token", each))),
      );
    case "restock": {
      const [token, stock] = [spotAt("token", column), spotAt("stock", 0)];
      return [way("Trade", own("storekeep"), token, stock), way("Trade", own("storekeep"), stock, token)];
    }
    case "free":
      return [way("Free", own("reverend"), own("bandit"))];
    case "submit":
      return [way("Submit", own("bandit"))];
    case "intercede":
      return [way("Step in", own("reverend"))];
    default: {
      const [character, verb] = AIMED[type];
      return [way(verb, own(character), spotAt("far", column ?? placeOf(gang.street, character)))];
    }
  }
}

/** @param {number[]} columns */
function rotations(columns) {
  return columns.map((_, first) => [...columns.slice(first), ...columns.slice(0, first)]);
}

/**
 * Who goes into the saloon, who comes out, and who stays on the street.
 * @param {Action} action
 * @param {Gang} gang
 */
function visitors({ columns, street }, gang) {
  const [entering, staying] = street.includes(gang.street[columns[0]].character) ? columns.toReversed() : columns;
  const leaving = gang.saloon.findIndex((card) => street.includes(card.character));
  return [spotAt("near", entering), spotAt("near-saloon", leaving), spotAt("near", staying)];
}
