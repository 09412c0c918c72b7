/** Lists a table's disputes, and draws the form that files one. */

/** @import { Child } from "../shell/dom.js" */
/** @import { Ruling, View } from "../shell/types.js" */

import { call, getAll, nullIfRefused } from "../shell/api.js";
import { h, redraw } from "../shell/dom.js";
import { field, form } from "../shell/forms.js";
import { notify } from "../shell/notices.js";
import { savedEvidence } from "../shell/receipts.js";
import { moment } from "../shell/time.js";
import { counted, listed, ordinal } from "../shell/words.js";
import { followDisputes } from "../table/open-disputes.js";
import { VERDICTS } from "../table/result.js";

const MOST_RECEIPTS = 100;

/**
 * @typedef {object} Dispute
 * @property {string} id
 * @property {string} table
 * @property {string | null} game
 * @property {boolean} table_over
 * @property {boolean | null} rated
 * @property {{seat: number, name: string}[]} seats
 * @property {number | null} you The reader's seat.
 * @property {number} seat The seat of the player who filed it.
 * @property {number | null} n
 * @property {string} at
 * @property {string} name
 * @property {string | null} reason
 * @property {number} receipts
 * @property {Ruling | null} ruling
 * @property {Ruling | null} ruling_in_force The table's, which may have been made on another dispute.
 */

/**
 * @param {View} view
 * @param {string | null} disputed The entry that the visitor came to dispute.
 * @param {(inForce: Ruling | null) => void} showRuling
 * @param {AbortSignal} signal
 */
export async function disputesAt(view, disputed, showRuling, signal) {
  const list = h("ul", { class: "rows" });
  let following = new AbortController();
  /** @param {Dispute[]} disputes */
  function show(disputes) {
    showDisputes(list, disputes);
    if (disputes.length) showRuling(disputes[0].ruling_in_force);
  }
  function refresh() {
    following.abort();
    following = new AbortController();
    return followDisputes(view, show, AbortSignal.any([signal, following.signal]));
  }
  await refresh();
  const onlyPlayers = h("p", { class: "muted" }, "Only a table's players can file one.");
  return section(list, view.you === null ? onlyPlayers : filingForm(view, disputed, refresh));
}

/**
 * The disputes of a table that has no view, because it is damaged. Null if the visitor may not read them.
 * @param {Pick<View, "id" | "you">} table `you` is null if the visitor's seat is not known.
 * @param {AbortSignal} signal
 */
export async function disputesAtDamaged(table, signal) {
  const list = h("ul", { class: "rows" });
  const refresh = async () => showDisputes(list, await getAll(`/tables/${table.id}/disputes`, {}, signal));
  return refresh().then(() => section(list, filingForm(table, null, refresh)), nullIfRefused);
}

/** @param {...Child} contents */
function section(...contents) {
  return h("section", { class: "panel stack" }, h("h2", {}, "Disputes"), ...contents);
}

/**
 * @param {HTMLElement} list
 * @param {Dispute[]} disputes
 */
function showDisputes(list, disputes) {
  redraw(
    list,
    disputes.map((dispute) => disputeRow(dispute)),
  );
}

/**
 * @param {Pick<View, "id" | "you">} table
 * @param {string | null} disputed
 * @param {() => Promise<unknown>} afterFiling
 */
function filingForm(table, disputed, afterFiling) {
  const reason = h("textarea", { name: "reason", required: true, rows: 3, dir: "auto" });
  const entry = h("input", { name: "n", type: "number", min: 1, value: disputed });
  return form(
    async (typed, element) => {
      const n = Number(typed.n) || undefined;
      const body = { n, reason: typed.reason, receipts: await receiptsFor(table, n) };
      await call("POST", `/tables/${table.id}/disputes`, { body });
      element.reset();
      notify("Your dispute is filed. The ruling will be shown here, and beside the result.");
      await afterFiling();
    },
    h("h3", {}, "Dispute a move"),
    field("Entry", entry, "The replay numbers every move. Leave this empty to dispute the whole game."),
    field("What went wrong?", reason, "The other players and the operator can read this once the game is over."),
    h("small", { class: "muted" }, "The receipts that this device kept are sent with it."),
    h("div", {}, h("button", { class: "primary" }, "File the dispute")),
  );
}

/**
 * The latest receipts that this device kept, and those of the disputed entry.
 * @param {Pick<View, "id" | "you">} table
 * @param {number | undefined} n
 */
async function receiptsFor({ id, you }, n) {
  // Another account on this device may have had a seat at the same table. A damaged table may not say which is whose.
  const own = (await savedEvidence(id)).receipts.filter(
    ({ move, join }) => you === null || ((move ?? join)?.seat ?? you) === you,
  );
  return [...own.filter((each) => each.n !== n), ...own.filter((each) => each.n === n)].slice(-MOST_RECEIPTS);
}

/** @param {Dispute} dispute */
export function inForceWords({ ruling_in_force: ruling, seats }) {
  if (!ruling) return "No ruling is in force at this table, so it counts as it was played.";
  const places = ruling.result?.ranks.map((rank, seat) => `${seats[seat]?.name} ${ordinal(rank)}`);
  const ranks = places ? `, with ${listed(places)}` : "";
  return [
    "Ruling in force at this table: ",
    h("b", {}, VERDICTS[ruling.verdict].toLowerCase()),
    `${ranks} (`,
    moment(ruling.at),
    ").",
  ];
}

/**
 * @param {Dispute} dispute
 * @param {...Child} more
 */
export function disputeRow(dispute, ...more) {
  const { table, n, at, name, reason, receipts, ruling, ruling_in_force, table_over } = dispute;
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
        h("small", { class: "muted" }, moment(at), `, with ${counted(receipts, "receipt")}`),
      ),
      h("span", { class: ["tag", ruling ? "good" : "warn"] }, ruling ? "Ruled" : "Open"),
    ),
    reason === null ? h("p", { class: "muted" }, withheld) : h("blockquote", { dir: "auto" }, reason),
    ruling && h("p", { class: "ruling" }, h("b", {}, `${VERDICTS[ruling.verdict]}.`), " ", h("bdi", {}, ruling.reason)),
    (ruling || ruling_in_force) && h("p", { class: "in-force muted" }, inForceWords(dispute)),
    ...more,
  );
}
