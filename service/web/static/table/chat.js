/** The chat panel for a table's seated players. */

import { call, get } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { form } from "../shell/forms.js";
import { poll } from "../shell/polling.js";
import { log } from "./feed.js";

/** @typedef {{n: number, at: string, name: string, text: string}} Line */

/**
 * @param {string} table
 * @param {AbortSignal} pageSignal
 */
export function chat(table, pageSignal) {
  const path = `/tables/${table}/chat`;
  const lines = h("ol");
  let after = 0;
  poll(async (wait, signal) => {
    /** @type {{items: Line[]}} */
    const { items } = await get(path, { after, wait }, signal);
    after = items.at(-1)?.n ?? after;
    lines.append(...items.map(chatLine));
    return true;
  }, pageSignal);

  const words = h("input", { name: "text", required: true, autocomplete: "off", dir: "auto", "aria-label": "Message" });
  const composer = form(
    async (body) => {
      await call("POST", path, { body });
      if (words.value === body.text) words.value = "";
    },
    h("div", { class: "inline" }, words, h("button", {}, "Send")),
  );
  return h("section", { class: "panel scroller chat" }, h("h2", {}, "Chat"), log("Chat", lines), composer);
}

/** @param {Line} line */
function chatLine({ at, name, text }) {
  return h("li", { title: new Date(at).toLocaleString() }, h("b", {}, h("bdi", {}, name)), " ", h("bdi", {}, text));
}
