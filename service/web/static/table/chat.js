/** Talk among a table's seated players. */

import { call, get } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { follow } from "../shell/following.js";
import { form } from "../shell/forms.js";
import { log } from "./story.js";

/** @typedef {{n: number, at: string, name: string, text: string}} Line */

/**
 * @param {string} table
 * @param {AbortSignal} leaving
 */
export function chat(table, leaving) {
  const path = `/tables/${table}/chat`;
  const lines = h("ol");
  let after = 0;
  follow(async (wait, signal) => {
    /** @type {{items: Line[]}} */
    const { items } = await get(path, { after, wait }, signal);
    after = items.at(-1)?.n ?? after;
    lines.append(...items.map(said));
    return true;
  }, leaving);

  const words = h("input", { name: "text", required: true, autocomplete: "off", dir: "auto", "aria-label": "Message" });
  const say = form(
    async (body) => {
      await call("POST", path, { body });
      if (words.value === body.text) words.value = "";
    },
    h("div", { class: "inline" }, words, h("button", {}, "Send")),
  );
  return h("section", { class: "panel scroller chat" }, h("h2", {}, "Chat"), log("Chat", lines), say);
}

/** @param {Line} line */
function said({ at, name, text }) {
  return h("li", { title: new Date(at).toLocaleString() }, h("b", {}, h("bdi", {}, name)), " ", h("bdi", {}, text));
}
