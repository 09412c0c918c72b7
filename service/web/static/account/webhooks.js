/** Webhooks: a chat room on Slack or Discord, or a program. */

import { call, getAll } from "../shell/api.js";
import { openDialog } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { actionButton, field, form, select } from "../shell/forms.js";
import { lastFailure, testButton } from "./channel.js";
import { advice, refreshable } from "./sections.js";

/** @typedef {{id: string, url: string, format: keyof FORMATS, enabled: boolean, last_failure: string | null}} Webhook */

const FORMATS = { slack: "Slack", discord: "Discord", signed: "A program" };

/** @param {AbortSignal} signal */
export function webhookSettings(signal) {
  return refreshable(async (refresh) => {
    /** @type {Webhook[]} */
    const webhooks = await getAll("/me/webhooks", {}, signal);
    const rows = webhooks.map((webhook) => row(webhook, refresh));
    return [
      h("h3", {}, "In a chat room"),
      rows.length > 0 && h("ul", { class: "rows" }, rows),
      h("details", { class: "more" }, h("summary", { key: "add" }, "Add a chat room or a webhook"), adding(refresh)),
    ];
  });
}

/** @param {() => Promise<void>} refresh */
function adding(refresh) {
  /** @param {Record<string, string>} body */
  async function add(body) {
    const { format, secret } = await call("POST", "/me/webhooks", { body });
    await refresh();
    if (format !== "signed") return;
    const shown = h("input", { readonly: true, value: secret });
    openDialog("The webhook's secret", field("Secret", shown, "It signs each message. It is shown this once."));
    shown.select();
  }
  function recogniseService() {
    if (/^\s*https:\/\/hooks\.slack\.com\//i.test(url.value)) format.value = "slack";
    if (/^\s*https:\/\/(\w+\.)?discord(app)?\.com\/.*(?<!\/slack)$/i.test(url.value)) format.value = "discord";
  }
  const typing = { inputmode: "url", autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const url = h("input", { name: "url", required: true, oninput: recogniseService, ...typing });
  const format = select({ name: "format" }, Object.entries(FORMATS));
  return form(
    add,
    advice("Make a webhook in the room's settings, and paste its address. The room gets the links to your tables."),
    field("Webhook address", url),
    field("It belongs to", format),
    h("div", {}, h("button", {}, "Add it")),
  );
}

/**
 * @param {Webhook} webhook
 * @param {() => Promise<void>} refresh
 */
function row(webhook, refresh) {
  const { id, url, format, enabled } = webhook;
  const path = `/me/webhooks/${id}`;
  const toggle = () => call("PATCH", path, { body: { enabled: !enabled } }).then(refresh);
  // The rest of the address is the room's password.
  const place = `${new URL(url).host}/…${url.slice(-4)}`;
  return h(
    "li",
    {},
    h(
      "div",
      { class: "grow lines" },
      h("b", {}, FORMATS[format], !enabled && " (off)"),
      h("small", { class: "muted" }, place),
      lastFailure(webhook),
    ),
    h(
      "div",
      { class: "row" },
      enabled && testButton(path, `to ${FORMATS[format]}`, refresh),
      actionButton(enabled ? "Turn off" : "Turn on", toggle, { key: `switch ${id}` }),
      actionButton("Remove", () => call("DELETE", path).then(refresh), { key: `remove ${id}` }),
    ),
  );
}
