/** What push, e-mail and webhooks share on the account page: sending a test, and saying why a notice failed. */

import { call } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { actionButton } from "../shell/forms.js";
import { pageSignal } from "../shell/navigation.js";
import { notify } from "../shell/notices.js";
import { sleep } from "../shell/time.js";

// A worker sends the message, and by this time it has usually succeeded or failed.
const SENT_WITHIN = 3000;

/**
 * @param {string} path The channel's, under `/v1`.
 * @param {string} where Finishes "Send a test", for a screen reader.
 * @param {() => Promise<void>} refresh
 */
export function testButton(path, where, refresh) {
  async function send() {
    await call("POST", `${path}/test`);
    notify("A test is on its way.");
    refreshOnceSent(refresh);
  }
  return actionButton("Send a test", send, { key: `test ${path}`, "aria-label": `Send a test ${where}` });
}

/**
 * Draws a part again when a message should have gone, to show any failure. What is being typed is left alone.
 * @param {() => Promise<void>} refresh
 */
export async function refreshOnceSent(refresh) {
  const signal = pageSignal();
  await sleep(SENT_WITHIN, signal);
  const focused = document.activeElement;
  if (!signal.aborted && !(focused instanceof HTMLInputElement && focused.value)) await refresh();
}

/** @param {{last_failure: string | null}} channel */
export function lastFailure({ last_failure }) {
  return last_failure ? h("p", { class: "refusal" }, `The last message did not get through. ${last_failure}`) : null;
}
