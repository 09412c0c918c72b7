/** Maps each legal action to the sequences of pieces that can be selected to make it. */

/** @import { Action } from "../../shell/types.js" */
/** @import { Gang, Spot } from "./state.js" */

import { placeOf, spotAt } from "./state.js";

/**
 * `verb` labels the pieces still to be selected, and `lastVerb`, if given, labels the last of them.
 * @typedef {{action: Action, path: Spot[], verb: string, lastVerb?: string}} ActionPath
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
 * @returns {ActionPath[]}
 */
export function pathsTo(action, gang) {
  /** @type {(verb: string, ...path: Spot[]) => ActionPath} */
  const actionPath = (verb, ...path) => ({ action, verb, path });
  /** @param {string} character */
  const own = (character) => spotAt("near", placeOf(gang.street, character));
  const { type, column, columns } = action;
  switch (type) {
    case "swap":
    case "feint":
      return rotations(columns).map((pair) => actionPath("Swap", ...pair.map((each) => spotAt("near", each))));
    case "saloon": {
      const [entering, leaving, staying] = visitors(action, gang);
      const trades = [actionPath("Trade", entering, leaving, staying), actionPath("Trade", leaving, entering, staying)];
      return trades.map((trade) => ({ ...trade, lastVerb: "Mix" }));
    }
    case "look":
    case "call":
      return [actionPath("Look/call", spotAt("near", column), spotAt("token", column))];
    case "rearrange":
      return rotations(columns).map((ring) =>
        actionPath("Move", own("storekeep"), ...ring.map((each) => spotAt("token", each))),
      );
    case "restock": {
      const [token, stock] = [spotAt("token", column), spotAt("stock", 0)];
      return [actionPath("Trade", own("storekeep"), token, stock), actionPath("Trade", own("storekeep"), stock, token)];
    }
    case "free":
      return [actionPath("Free", own("reverend"), own("bandit"))];
    case "submit":
      return [actionPath("Submit", own("bandit"))];
    case "intercede":
      return [actionPath("Step in", own("reverend"))];
    default: {
      const [character, verb] = AIMED[type];
      return [actionPath(verb, own(character), spotAt("far", column ?? placeOf(gang.street, character)))];
    }
  }
}

/** @param {number[]} columns */
function rotations(columns) {
  return columns.map((_, first) => [...columns.slice(first), ...columns.slice(0, first)]);
}

/**
 * Returns the places of who goes into the saloon, who comes out, and who stays on the street.
 * @param {Action} action
 * @param {Gang} gang
 */
function visitors({ columns, street }, gang) {
  const [entering, staying] = street.includes(gang.street[columns[0]].character) ? columns.toReversed() : columns;
  const leaving = gang.saloon.findIndex((card) => street.includes(card.character));
  return [spotAt("near", entering), spotAt("near-saloon", leaving), spotAt("near", staying)];
}
