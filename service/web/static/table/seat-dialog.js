/** The dialog in which a table's creator fills or clears a seat before the game starts. */

/** @import { Seat, View } from "../shell/types.js" */
/** @import { LiveTable } from "./live.js" */

import { call } from "../shell/api.js";
import { openDialog } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { field, form, select } from "../shell/forms.js";
import { offeredGame } from "../shell/games.js";
import { pageSignal } from "../shell/navigation.js";
import { takeSeat } from "../shell/seating.js";
import { me } from "../shell/storage.js";
import { spelled } from "../shell/words.js";

/**
 * @param {LiveTable} table
 * @param {Seat} seat
 */
export async function changeSeat(table, seat) {
  const signal = pageSignal();
  const { bots } = await offeredGame(table.view.game);
  signal.throwIfAborted();
  const name = h("input", { name: "name", required: true, autocomplete: "off", dir: "auto" });
  const nameField = field("Their name", name);
  const onchange = () => {
    name.disabled = sitter.value !== "invited";
    nameField.hidden = name.disabled;
  };
  const sitter = select({ name: "sitter", onchange }, sitters(table.view, seat, bots));

  /** @param {Record<string, string>} typed */
  async function assign(typed) {
    // The creator's own seat is kept and then taken, so that this browser adds its seed.
    const invited = typed.sitter === "me" ? (await call("GET", "/me", { signal })).name : typed.name;
    const body = { seat: invited === undefined ? typed.sitter : `@${invited}` };
    await table.accept(await call("PUT", `${table.path}/seats/${seat.seat}`, { body }));
    if (typed.sitter === "me") await table.accept(await takeSeat(table.view.id, seat.seat, signal));
    dialog.close();
  }

  const dialog = openDialog(
    "Who sits here?",
    form(
      assign,
      seat.player && h("p", {}, seat.player === me()?.id ? "You lose this seat." : `${seat.name} loses this seat.`),
      field("Give the seat to", sitter, table.view.rated && "A game with a bot is not rated."),
      nameField,
      h("div", {}, h("button", { class: "primary" }, "Change the seat")),
    ),
  );
  sitter.focus();
}

/**
 * @param {View} view
 * @param {Seat} seat
 * @param {string[]} bots
 */
function sitters({ seats, visibility }, seat, bots) {
  return [
    ["invited", "Someone I invite by name"],
    ...(seats.some(({ player }) => player === me()?.id) ? [] : [["me", "Me"]]),
    ...(visibility === "private" || seat.kind === "open" ? [] : [["open", "Anyone: leave it open"]]),
    ...bots.filter((level) => level !== seat.level).map((level) => [`bot:${level}`, `${spelled(level)} bot`]),
  ];
}
