/** Acts that need no report: on a player by name, on a game by its link, and lifting a mute or a suspension. */

import { advice, section } from "../account/sections.js";
import { get } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { field, form, select } from "../shell/forms.js";
import { briefMoment } from "../shell/time.js";
import { actButton, openAct } from "./acts.js";
import { pagedList } from "./paged-list.js";

const TABLE_ID = "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}";
const ON_A_PLAYER = [
  ["mute", "Mute"],
  ["rename", "Rename"],
  ["suspend", "Suspend"],
];

/** @param {AbortSignal} signal */
export async function playersAndGames(signal) {
  const restricted = await pagedList("/moderation/restrictions", {}, restrictionRow, signal);
  const next = () => h("div", {}, h("button", {}, "Continue"));
  return [
    section(
      "Act on a player",
      form(
        async ({ name, act }) => openAct(/** @type {"mute" | "rename" | "suspend"} */ (act), name, { player: name }),
        field("Player", h("input", { name: "name", required: true, autocomplete: "off", dir: "auto" })),
        field("What to do", select({ name: "act" }, ON_A_PLAYER)),
        next(),
      ),
    ),
    section(
      "Void a game",
      advice("It must have finished, and needs no dispute."),
      form(
        async ({ link }) => openVoid(`${link.match(TABLE_ID)}`),
        field(
          "The table's link or id",
          h("input", { name: "link", required: true, autocomplete: "off", pattern: `.*${TABLE_ID}.*` }),
        ),
        next(),
      ),
    ),
    section("Muted and suspended", restricted),
  ];
}

/** @param {string} table */
async function openVoid(table) {
  /** @type {import("../shell/types.js").View} */
  const { seats } = await get(`/tables/${table}`);
  openAct("void", seats.map(({ name }) => name).join(", "), { table });
}

/** @param {{player: string, name: string, kind: "muted" | "suspended", reason: string, until: string | null}} row */
function restrictionRow({ player, name, kind, reason, until }) {
  return [
    h("p", {}, h("b", {}, h("bdi", {}, name)), ` is ${kind}`, until && [" until ", briefMoment(until)]),
    h("blockquote", { class: "written", dir: "auto" }, reason),
    h("div", {}, actButton(kind === "muted" ? "unmute" : "unsuspend", name, { player })),
  ];
}
