/** Warns a player who is about to give up a seat at a tournament's table. */

import { confirmed } from "../shell/dialogs.js";

export function confirmWalkover() {
  const consequence = "It is a tournament's. You rank last in it, and cannot take the seat back.";
  return confirmed("Give up this game?", consequence, "Give up the game");
}
