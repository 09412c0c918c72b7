/** The chat panel for a table's seated players, and the mark that says when some of it is unread. */

import { playerMenuButton } from "../moderation/player-menu.js";
import { call, get, report } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { poll } from "../shell/polling.js";
import { lastRead, markRead } from "../shell/storage.js";
import { counted } from "../shell/words.js";
import { log } from "./feed.js";

/** @typedef {{n: number, at: string, player: string, name: string, text: string}} Line */

const LONGEST_LINE = 500;

/**
 * @param {string} table
 * @param {HTMLButtonElement} mark Shown while there are lines that have not been on screen. It leads to them.
 * @param {AbortSignal} pageSignal
 */
export function chat(table, mark, pageSignal) {
  const path = `/tables/${table}/chat`;
  const list = h("ol");
  const box = log("Chat", list);
  const panel = h("section", { class: "panel scroller chat" }, h("h2", {}, "Chat"), box, composer(path));
  /** @type {number[]} */
  const numbers = [];
  let onScreen = false;

  function showUnread() {
    if (onScreen && !document.hidden) markRead(table, numbers.at(-1) ?? 0);
    const read = lastRead(table);
    const unread = numbers.filter((n) => n > read).length;
    mark.hidden = !unread;
    mark.textContent = `Chat ${unread}`;
    mark.ariaLabel = `Chat: ${counted(unread, "unread line")}`;
  }

  /** @param {Line} line */
  function chatLine({ n, at, player, name, text }) {
    const onBlocked = () => {
      for (const item of list.querySelectorAll(`[data-player="${player}"]`)) item.remove();
    };
    return h(
      "li",
      { title: new Date(at).toLocaleString(), "data-player": player },
      h("span", {}, h("b", {}, h("bdi", {}, name)), " ", h("bdi", {}, text)),
      playerMenuButton({ player, name }, { key: `line-${n}`, said: { table, line: n, text }, onBlocked }),
    );
  }

  poll(async (wait, signal) => {
    /** @type {{items: Line[]}} */
    const { items } = await get(path, { after: numbers.at(-1) ?? 0, wait }, signal);
    numbers.push(...items.map(({ n }) => n));
    list.append(...items.map(chatLine));
    showUnread();
    return true;
  }, pageSignal);
  const observer = new IntersectionObserver(
    (changes) => {
      onScreen = Boolean(changes.at(-1)?.isIntersecting);
      showUnread();
    },
    { threshold: 0.9 },
  );
  observer.observe(box);
  pageSignal.addEventListener("abort", () => observer.disconnect());
  document.addEventListener("visibilitychange", showUnread, { signal: pageSignal });
  mark.onclick = () => {
    panel.scrollIntoView({ block: "nearest" });
    box.focus();
  };
  return panel;
}

/**
 * The form for a line. The box is emptied at once, and lines are sent in order, however slow the connection is.
 * @param {string} path
 */
function composer(path) {
  const words = h("input", { name: "text", required: true, autocomplete: "off", dir: "auto", "aria-label": "Message" });
  const sending = h("small", { class: "muted", role: "status" });
  const refusal = h("p", { class: "refusal", role: "alert" });
  /** @type {string[]} */
  const queue = [];

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const text = words.value.trim();
    const excess = [...text].length - LONGEST_LINE;
    refusal.textContent = excess > 0 ? `That is ${counted(excess, "character")} too long for one message.` : "";
    if (!text || excess > 0) return;
    words.value = "";
    if (queue.push(text) === 1) sendQueue();
  }

  async function sendQueue() {
    sending.textContent = "Sending…";
    try {
      for (; queue.length; queue.shift()) await call("POST", path, { body: { text: queue[0] } });
    } catch (error) {
      words.value = [...queue.splice(0), words.value].join(" ").trim();
      report(error, (why) => refusal.append(why));
    } finally {
      sending.textContent = "";
    }
  }

  return h("form", { onsubmit }, h("div", { class: "inline" }, words, h("button", {}, "Send")), sending, refusal);
}
