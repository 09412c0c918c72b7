/** Lists a table's disputes, and draws the form that files one. */

/** @import { Child } from "../shell/dom.js" */
/** @import { Ruling, View } from "../shell/types.js" */

import { call, getAll } from "../shell/api.js";
import { h, redraw } from "../shell/dom.js";
import { field, form } from "../shell/forms.js";
import { notify } from "../shell/notices.js";
import { moment } from "../shell/time.js";
import { VERDICTS } from "../table/result.js";

/**
 * @typedef {object} Dispute
 * @property {string} id
 * @property {string} table
 * @property {string | null} game
 * @property {boolean} table_over
 * @property {number | null} n
 * @property {string} at
 * @property {string} name
 * @property {string | null} reason
 * @property {Ruling | null} ruling
 */

/**
 * @param {View} view
 * @param {string | null} disputed The entry that the visitor came to dispute.
 * @param {AbortSignal} signal
 */
export async function disputesAt(view, disputed, signal) {
  const path = `/tables/${view.id}/disputes`;
  const list = h("ul", { class: "rows" });
  const refresh = async () =>
    redraw(
      list,
      (await getAll(path, {}, signal)).map((dispute) => disputeRow(dispute)),
    );
  const reason = h("textarea", { name: "reason", required: true, rows: 3, dir: "auto" });
  const entry = h("input", { name: "n", type: "number", min: 1, value: disputed });
  const filing = form(
    async (typed, element) => {
      await call("POST", path, { body: { n: Number(typed.n) || undefined, reason: typed.reason } });
      element.reset();
      notify("Your dispute is filed. The ruling will be shown here, and beside the result.");
      await refresh();
    },
    h("h3", {}, "Dispute a move"),
    field("Entry", entry, "The replay numbers every move. Leave this empty to dispute the whole game."),
    field("What went wrong?", reason, "The other players and the operator can read this once the game is over."),
    h("div", {}, h("button", { class: "primary" }, "File the dispute")),
  );
  await refresh();
  const section = h("section", { class: "panel stack" }, h("h2", {}, "Disputes"), list);
  section.append(view.you === null ? h("p", { class: "muted" }, "Only a table's players can file one.") : filing);
  return { section, reason };
}

/**
 * @param {Dispute} dispute
 * @param {...Child} more
 */
export function disputeRow({ table, n, at, name, reason, ruling, table_over }, ...more) {
  const what = n ? h("a", { href: `#/tables/${table}/replay?at=${n}` }, `entry ${n}`) : "the whole game";
  const withheld = table_over ? "The reason has been erased." : "The reason is shown once the game is over.";
  return h(
    "li",
    { class: "dispute" },
    h(
      "div",
      { class: "row" },
      h(
        "span",
        { class: "grow" },
        h("b", {}, h("bdi", {}, name)),
        " disputes ",
        what,
        " ",
        h("small", { class: "muted" }, moment(at)),
      ),
      h("span", { class: ["tag", ruling ? "good" : "warn"] }, ruling ? "Ruled" : "Open"),
    ),
    reason === null ? h("p", { class: "muted" }, withheld) : h("blockquote", { dir: "auto" }, reason),
    ruling && h("p", { class: "ruling" }, h("b", {}, `${VERDICTS[ruling.verdict]}.`), " ", h("bdi", {}, ruling.reason)),
    ...more,
  );
}
