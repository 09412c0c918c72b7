/** The chat panel for a table's seated players, and the mark that says when some of it is unread. */

import { playerMenuButton } from "../moderation/player-menu.js";
import { call, get, getAll, report } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { poll } from "../shell/polling.js";
import { lastRead, markRead } from "../shell/storage.js";
import { sleep } from "../shell/time.js";
import { counted } from "../shell/words.js";
import { log } from "./feed.js";

/** @typedef {{n: number, at: string, player: string, name: string, text: string}} Line */

const LONGEST_LINE = 500;
const REREAD_EVERY = 30_000;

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
  /** @type {Map<number, HTMLElement>} The lines on display, by number. */
  const shown = new Map();
  let last = 0;
  let onScreen = false;

  function showUnread() {
    if (onScreen && !document.hidden) markRead(table, last);
    const read = lastRead(table);
    const unread = [...shown.keys()].filter((n) => n > read).length;
    mark.hidden = !unread;
    mark.textContent = `Chat ${unread}`;
    mark.ariaLabel = `Chat: ${counted(unread, "unread line")}`;
  }

  /** @param {Line} line */
  function addLine({ n, at, player, name, text }) {
    const item = h(
      "li",
      { title: new Date(at).toLocaleString() },
      h("span", {}, h("b", {}, h("bdi", {}, name)), " ", h("bdi", {}, text)),
      playerMenuButton({ player, name }, { key: `line-${n}`, said: { table, line: n, text }, onBlocked: reread }),
    );
    list.append(item);
    shown.set(n, item);
    last = n;
  }

  /** Drops the lines that were removed, erased or written by someone now blocked. The poll tells only of new lines. */
  async function dropHiddenLines() {
    const before = [...shown];
    const given = new Set((await getAll(path, {}, pageSignal)).map(({ n }) => n));
    for (const [n, item] of before.filter(([n]) => !given.has(n))) {
      item.remove();
      shown.delete(n);
    }
    showUnread();
  }

  async function reread() {
    if (shown.size && !document.hidden) await dropHiddenLines().catch(report);
  }

  async function keepRereading() {
    while (!pageSignal.aborted) {
      await sleep(REREAD_EVERY, pageSignal);
      await reread();
    }
  }

  poll(async (wait, signal) => {
    /** @type {{items: Line[]}} */
    const { items } = await get(path, { after: last, wait }, signal);
    for (const line of items) addLine(line);
    showUnread();
    return true;
  }, pageSignal);
  keepRereading();
  const observer = new IntersectionObserver(
    (changes) => {
      onScreen = Boolean(changes.at(-1)?.isIntersecting);
      showUnread();
    },
    { threshold: 0.9 },
  );
  observer.observe(box);
  pageSignal.addEventListener("abort", () => observer.disconnect());
  for (const listener of [showUnread, reread])
    document.addEventListener("visibilitychange", listener, { signal: pageSignal });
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
