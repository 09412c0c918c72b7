/** Draws the `kifu verify` command for a table, and the downloads that it reads. */

/** @import { SavedEvidence } from "../shell/receipts.js" */
/** @import { View } from "../shell/types.js" */
/** @import { OwnAudit } from "./checks.js" */

import { h } from "../shell/dom.js";
import { download } from "../shell/forms.js";
import { knownKeys } from "../shell/server-keys.js";
import { missingJoins, signedEverything } from "./claims.js";
import { isHex } from "./hashing.js";

/**
 * @param {string} id From the page's address, so it is safe in a command.
 * @param {View} view
 * @param {SavedEvidence} saved
 * @param {OwnAudit | null} own Null until the game is over.
 */
export function checkElsewhere(id, view, saved, own) {
  const [recordFile, receiptsFile] = [`kifu-${id}.json`, `kifu-${id}-receipts.json`];
  const { receipts, joins, mismatches } = saved;
  const record = own?.record;
  const command = [
    `kifu verify ${recordFile}`,
    receipts.length > 0 && `--receipt ${receiptsFile}`,
    ...trustedKeys(view, saved).map((key) => `--key ${key}`),
    own?.evidence && signedEverything(own.evidence) && `--mine ${own.evidence.ownKey}`,
    ...(own?.evidence && missingJoins(own.evidence).length ? joins.map(({ seed }) => `--seed ${seed}`) : []),
    view.seats.some(({ level }) => level === "strong") && "--bots all",
  ];
  const saveReceipts = () => download(receiptsFile, { receipts, joins, mismatches });
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Check it elsewhere"),
    h(
      "p",
      {},
      "This page came from the same server as the game, and does not run the rules or the bots. To check those too, download the files and run this on your own computer:",
    ),
    h(
      "code",
      { class: "command" },
      command.filter(Boolean).map((part, place) => [place > 0 && " ", h("span", {}, part)]),
    ),
    h(
      "div",
      { class: "row" },
      h("button", { disabled: !record, onclick: () => download(recordFile, record) }, "Download the record"),
      h("button", { disabled: !receipts.length, onclick: saveReceipts }, "Download my receipts"),
    ),
    h(
      "small",
      { class: "muted" },
      "No record can tell you whether the operator passed hidden cards on, or whether the server kept true time.",
    ),
  );
}

/**
 * The keys for `--key`. They never come from the record, which is what they are to check.
 * @param {View} view
 * @param {SavedEvidence} saved
 */
function trustedKeys({ receipt }, { receipts }) {
  const known = knownKeys().map(({ key }) => key);
  const tables = receipts[0]?.key ?? receipt.key;
  const trusted = known.includes(tables) || !known.length || receipts[0]?.n < receipt.n ? [tables] : known;
  return trusted.filter((key) => isHex(key, 32));
}
