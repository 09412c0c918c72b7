/** Says what this browser's checks prove, and what rests on someone's word. Call it only if no check failed. */

/** @import { Seat } from "../shell/types.js" */
/** @import { Evidence, RecordEntry } from "./checks.js" */
/** @import { Report } from "./verdicts.js" */

import { counted, listed } from "../shell/words.js";
import { doneBy, signatureOf } from "./signatures.js";

/** @typedef {{name: string, title: string, proven: boolean, words: string, doubt?: boolean}} Claim */

const SERVERS_WORD = "rests on the server's word";

/**
 * @param {Evidence} evidence
 * @param {Report | null} report The server's audit, which proves nothing to this browser.
 * @returns {Claim[]}
 */
export function claimsOf(evidence, report) {
  const { view, record } = evidence;
  const players = view.seats.filter(({ seat }) => doneBy(record.entries, seat).length);
  const started = record.entries.some(({ type }) => type === "started");
  const lacking = missingJoinsClaim(evidence);
  const ofGame = () => [deal(evidence), ...players.map((seat) => moves(evidence, seat)), ...byServer(evidence, report)];
  return [key(evidence), ...(lacking ? [lacking] : []), ...(started ? ofGame() : [])];
}

/**
 * Whether this device's key signed the last join of one seat, and all that its player did afterwards.
 * @param {Evidence} evidence
 */
export function signedEverything({ view, record, ownKey }) {
  const isOwn = (/** @type {RecordEntry} */ entry) => Boolean(ownKey) && signatureOf(entry)?.key === ownKey;
  return view.seats.map(({ seat }) => doneBy(record.entries, seat)).some((done) => done.length && done.every(isOwn));
}

/** @param {Evidence} evidence */
function key({ record: { entries }, receipts, keys }) {
  const proven = receipts.some(({ n }) => n < entries.length);
  const known = keys?.known.find(({ key }) => key === entries[0].key);
  const since = known ? ` This browser has known that key since ${new Date(known.since).toLocaleDateString()}.` : "";
  const words = proven
    ? "The record is signed with the same key as the receipts that this device got before the game ended."
    : `This device got no receipt during the game, so that the record's key is the right one ${SERVERS_WORD}.${since}`;
  return { name: "key", title: "The server's key", proven, words };
}

/**
 * The joins that this device sent, and that the record lacks.
 * @param {Evidence} evidence
 */
export function missingJoins({ record: { entries }, joins }) {
  return joins.filter((sent) => !entries.some(({ type, seed }) => type === "joined" && seed === sent.seed));
}

/** @param {Evidence} evidence */
function missingJoinsClaim(evidence) {
  const missing = missingJoins(evidence);
  const words = `The record lacks ${counted(missing.length, "request")} for a seat that this device sent. That happens when someone else is quicker, but a server could also turn you away because it dislikes the deal.`;
  return missing.length && { name: "joins", title: "Taking your seat", proven: false, doubt: true, words };
}

/** @param {Evidence} evidence */
function deal({ view, record: { entries }, receipts, ownKey }) {
  const claim = (/** @type {boolean} */ proven, /** @type {string} */ words) => ({
    name: "deal",
    title: "The deal",
    proven,
    words,
  });
  const joins = entries.filter(({ type }) => type === "joined");
  const last = joins.at(-1);
  const fresh =
    last?.seed && entries[last.n]?.type === "started" && joins.every((j) => j === last || j.seed !== last.seed);
  const signer = fresh && last.signed?.seen === last.n - 1 && last.signed.key;
  const byReceipts =
    fresh &&
    receipts.some(({ n, join }) => n === last.n && join) &&
    receipts.some(({ n, join }) => n === last.n - 1 && !join);
  if (byReceipts || (signer && signer === ownKey))
    return claim(
      true,
      "The server could not choose the shuffle. You added the last random number to it, after all else was fixed.",
    );
  if (!signer)
    return claim(
      false,
      `Nothing shows that a player added the last random number after all else was fixed, so a fair shuffle ${SERVERS_WORD}.`,
    );
  const name = view.seats[last.seat]?.name;
  return claim(
    false,
    `${name} added the last random number to the shuffle, after all else was fixed. It was fair unless ${name} works with the server's operator.`,
  );
}

/**
 * @param {Evidence} evidence
 * @param {Seat} seat
 * @returns {Claim}
 */
function moves({ view, record: { entries }, receipts, ownKey }, { seat, name }) {
  const done = doneBy(entries, seat);
  const own = done.filter((entry) => ownKey && signatureOf(entry)?.key === ownKey);
  const yours = seat === view.you || own.length > 0;
  const claim = { name: `seat-${seat}`, title: yours ? "Your moves" : `${name}'s moves`, proven: false };
  const played = done.slice(1);
  const resigned = played.some(({ type }) => type === "resigned");
  const planned = played.filter(({ by }) => by === "plan").length;
  const moved = counted(played.length - planned - Number(resigned), "move");
  const all = listed([
    "the request for the seat",
    moved,
    ...(planned ? [`the plans behind ${counted(planned, "other move")}`] : []),
    ...(resigned ? ["the resignation"] : []),
  ]);
  // Without the rules, this browser cannot tell that a move which is said to be forced was so.
  if (own.length === done.length)
    return { ...claim, proven: true, words: `${planned ? "" : "None was made up. "}This device signed ${all}.` };
  if (played.length && played.every((entry) => receipts.some(({ n, move }) => move && n === entry.n)))
    return { ...claim, proven: true, words: `This device sent all of them, and has a receipt for each: ${moved}.` };
  if (own.length) {
    const others = done.filter((entry) => !own.includes(entry));
    const words = `This device did not sign ${others.length} of the ${done.length} things done in your name, starting with entry ${others[0].n}. They came from another device, an unsigned client or the operator.`;
    return { ...claim, doubt: true, words };
  }
  const unsigned = done.filter((entry) => !signatureOf(entry)).length;
  if (unsigned === done.length) return { ...claim, words: `Nothing was signed, so who made them ${SERVERS_WORD}.` };
  if (unsigned)
    return { ...claim, words: `Not signed: ${unsigned} of ${done.length} actions. Who made those ${SERVERS_WORD}.` };
  const keys = new Set(done.map((entry) => signatureOf(entry).key)).size;
  const whose = `That ${keys > 1 ? "they are" : "it is"} ${yours ? "yours, on another device," : `${name}'s`}`;
  return { ...claim, words: `${counted(keys, "key")} signed ${all}. ${whose} ${SERVERS_WORD}.` };
}

/**
 * The claims that need the game's rules or a clock, which this browser does not have.
 * @param {Evidence} evidence
 * @param {Report | null} report
 */
function byServer({ record: { entries } }, report) {
  const count = (/** @type {(entry: RecordEntry) => boolean} */ test) => entries.filter(test).length;
  const byBots = count(({ type, by }) => type === "moved" && by !== "player" && by !== "plan");
  const planned = count(({ by }) => by === "plan");
  const timeOff = count(({ type, at, until }) => type === "vacation" && until !== at);
  const timeouts = count(({ type, by }) => by === "timeout" || type === "forfeited");
  const unaudited = "This browser cannot check it, and the server's audit could not be downloaded.";
  const claims = {
    rules: [
      "The rules",
      "That the cards follow from the shuffle, every move was allowed and the result is right. ",
      report ? "Only the server checked this." : unaudited,
    ],
    plans: planned && [
      "The plans",
      `They made ${counted(planned, "move")}. That no plan had been withdrawn ${SERVERS_WORD}. `,
      "This browser also cannot check that each was the first legal move of its step, or the only legal move.",
    ],
    bots: byBots && [
      "The bots",
      "That no bot saw hidden cards. ",
      report ? ranAgain(report.bots.checked, byBots) : unaudited,
    ],
    times: [
      "The times",
      "Only the server keeps the clock. ",
      timeouts
        ? `It says that time ran out ${counted(timeouts, "time")}, and nothing can show that no move had been sent.`
        : "It says that nobody ran out of time.",
      timeOff ? ` Players stopped their clocks for time off ${counted(timeOff, "time")}.` : "",
      count(({ type }) => type === "restored") ? " It was restored from a backup, so moves may have been lost." : "",
    ],
  };
  return Object.entries(claims).flatMap(([name, parts]) =>
    parts ? { name, title: parts[0], proven: false, words: parts.slice(1).join("") } : [],
  );
}

/**
 * @param {number} checked
 * @param {number} moves
 */
function ranAgain(checked, moves) {
  if (!checked) return "Neither this browser nor the server ran their moves again.";
  return `Only the server checked this: it ran ${checked} of their ${counted(moves, "move")} again, and says that they came out the same.`;
}
