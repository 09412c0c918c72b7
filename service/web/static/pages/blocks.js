/** The page that lists a player's blocks, and blocks or reports someone by name. */

/** @import { PageContext } from "../shell/types.js" */

import { accountPage, advice, section } from "../account/sections.js";
import { BLOCK_EFFECT, block, reasonField, sendReport } from "../moderation/player-menu.js";
import { call, getAll } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { actionButton, field, form } from "../shell/forms.js";
import { refreshPage, setTitle } from "../shell/site.js";

/** @param {PageContext} context */
export async function page({ signal }) {
  const blocks = await getAll("/me/blocks", {}, signal);
  setTitle("Block or report");
  return accountPage(
    "Block or report",
    section(
      "Blocked players",
      advice(BLOCK_EFFECT),
      blocks.length ? h("ul", { class: "rows" }, blocks.map(blockRow)) : h("p", {}, "You have blocked nobody."),
      form(
        ({ name }) => block(`@${name}`).then(refreshPage),
        nameField("Player to block"),
        h("div", {}, h("button", {}, "Block")),
      ),
    ),
    section(
      "Report a name",
      advice("To report a message, use the ⋯ beside it in the chat."),
      form(
        ({ name, reason }, element) => sendReport({ player: name }, reason).then(() => element.reset()),
        nameField("Name to report"),
        reasonField(),
        h("div", {}, h("button", {}, "Report")),
      ),
    ),
  );
}

/** @param {{player: string, name: string}} blocked */
function blockRow({ player, name }) {
  const unblock = () => call("DELETE", `/me/blocks/${player}`).then(refreshPage);
  return h(
    "li",
    {},
    h("b", { class: "grow" }, h("bdi", {}, name)),
    actionButton("Unblock", unblock, { key: player, "aria-label": `Unblock ${name}` }),
  );
}

/** @param {string} label */
function nameField(label) {
  return field(label, h("input", { name: "name", required: true, autocomplete: "off", dir: "auto" }));
}
