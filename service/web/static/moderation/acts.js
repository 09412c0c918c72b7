/** The buttons for an operator's acts. Each opens a dialog that says what it does and asks why. */

/** @import { Child } from "../shell/dom.js" */

import { call } from "../shell/api.js";
import { openDialog } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { field, form, select } from "../shell/forms.js";
import { notify } from "../shell/notices.js";
import { refreshPage } from "../shell/site.js";

/**
 * @typedef {object} Act
 * @property {string} words
 * @property {string} effect
 * @property {string} readers Who reads the reason.
 * @property {() => Child} [fields]
 */

const DAY = 86_400_000;
const OPERATORS = "It goes in the log, which operators read.";
const THE_PLAYER = "The player reads it, so do not say who reported them.";
const LENGTHS = [
  [1, "A day"],
  [7, "A week"],
  [30, "30 days"],
  ["", "Until it is lifted"],
];

const length = () => field("For how long", select({ name: "days" }, LENGTHS, 7));
const newName = () => field("New name", h("input", { name: "name", required: true, autocomplete: "off", dir: "auto" }));

/** @satisfies {Record<string, Act>} */
const ACTS = {
  "remove-line": {
    words: "Remove the line",
    effect: "The table's players no longer see it. Operators still do, in reports.",
    readers: OPERATORS,
  },
  mute: {
    words: "Mute",
    effect: "They cannot chat, change their name or open a tournament.",
    readers: THE_PLAYER,
    fields: length,
  },
  unmute: { words: "Unmute", effect: "They can chat and choose names again.", readers: OPERATORS },
  suspend: {
    words: "Suspend",
    effect: "They cannot use their account. All their running games are resigned at once, which cannot be undone.",
    readers: THE_PLAYER,
    fields: length,
  },
  unsuspend: { words: "Lift the suspension", effect: "They can use their account again.", readers: OPERATORS },
  rename: {
    words: "Rename",
    effect: "The new name shows everywhere, and they cannot take the old one back for 30 days.",
    readers: OPERATORS,
    fields: newName,
  },
  "rename-tournament": {
    words: "Rename the tournament",
    effect: "The new name shows everywhere, and its organiser cannot change it.",
    readers: OPERATORS,
    fields: newName,
  },
  void: {
    words: "Void the game",
    effect: "No result counts, in ratings or in a tournament.",
    readers: "The table's players read it.",
  },
  close: { words: "Close the report", effect: "It moves to the closed reports.", readers: OPERATORS },
};

/**
 * @param {keyof typeof ACTS} name
 * @param {string} subject What it is done to, in words.
 * @param {object} body The request's fields that name that subject.
 * @param {string} [path]
 */
export function actButton(name, subject, body, path) {
  const { words } = ACTS[name];
  const onclick = () => openAct(name, subject, body, path);
  return h("button", { type: "button", onclick, "aria-label": `${words}: ${subject}` }, words);
}

/**
 * @param {keyof typeof ACTS} name
 * @param {string} subject
 * @param {object} body
 * @param {string} [path]
 */
export function openAct(name, subject, body, path = `/moderation/${name}`) {
  /** @type {Act} */
  const { words, effect, readers, fields } = ACTS[name];

  /** @param {Record<string, string>} typed */
  async function send({ days, ...typed }) {
    const until = days ? new Date(Date.now() + Number(days) * DAY).toISOString() : undefined;
    await call("POST", path, { body: { ...body, ...typed, until } });
    notify("That is done, and logged.");
    refreshPage();
  }

  openDialog(
    `${words}: ${subject}`,
    h("p", {}, effect),
    form(
      send,
      fields?.(),
      field("Reason", h("textarea", { name: "reason", required: true, rows: 3, dir: "auto" }), readers),
      h("div", {}, h("button", { class: "primary" }, words)),
    ),
  );
}
