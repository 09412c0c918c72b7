/** Checks each receipt as it arrives. A good one is saved, and a wrong one stops the player with a dialog. */

/** @import { Receipt, View } from "./types.js" */

import { isSigned, isUnsupported } from "../audit/hashing.js";
import { Refusal } from "./api.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { download } from "./forms.js";
import { savedEvidence, saveMismatch, saveReceipt } from "./receipts.js";

const TITLE = "Stop: the server's receipt is wrong";

/**
 * Saves a receipt. Throws a `Refusal` if it is not the table's, or is not for what was sent.
 * @param {View} table An earlier view, which gives the table's id and key.
 * @param {Receipt | undefined} receipt
 * @param {(receipt: Receipt) => string | false} differs Completes the sentence "The receipt …", if it is wrong.
 * @param {unknown} [sent] The request's body.
 */
export async function keepReceipt(table, receipt, differs, sent) {
  const genuine = receipt && (await isGenuine(table, receipt));
  // A well-signed receipt for the wrong thing is evidence too.
  if (genuine) await saveReceipt(receipt);
  const error = genuine ? differs(receipt) : "is missing, or is not signed for this table with its key";
  if (!error) return;
  const why = `The receipt ${error}.`;
  await saveMismatch(table.id, { why, sent, receipt });
  showAlarm(table.id, why);
  throw new Refusal({ status: 0, code: "wrong_receipt", detail: why });
}

/**
 * @param {View} table An earlier view, or the same one.
 * @param {View} view
 */
export function keepViewReceipt(table, view) {
  return keepReceipt(table, view.receipt, ({ n }) => n !== view.n && "is for another entry than the table shows");
}

/**
 * @param {View} table
 * @param {Receipt} receipt
 */
async function isGenuine(table, receipt) {
  if (receipt.table !== table.id || receipt.key !== table.receipt.key) return false;
  // Without WebCrypto the signature is left for `kifu verify` to check.
  return !isSecureContext || isSigned(receipt).catch(isUnsupported);
}

/**
 * @param {string} table
 * @param {string} why
 */
function showAlarm(table, why) {
  if (document.querySelector("dialog.alarm")) return;
  const save = async () => download(`kifu-${table}-receipts.json`, await savedEvidence(table));
  const contents = h(
    "div",
    { class: "stack" },
    h("p", { class: "refusal", role: "alert" }, why),
    h("p", {}, "The server may have stored something that you did not do. If you have a clock, it is still running."),
    h(
      "div",
      { class: "row" },
      h("button", { class: "primary", onclick: save }, "Download the evidence"),
      h("a", { class: "button", href: `#/tables/${table}/audit?dispute` }, "File a dispute"),
    ),
  );
  openDialog(TITLE, contents).classList.add("alarm");
}
