/** Displays each pushed notice, and opens its table at a touch. It handles no request, so it caches nothing. */

/** @typedef {{id: string, table: string | null, title: string, body: string}} Notice */

// The types of a service worker cannot be loaded beside those of a page.
const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => event.waitUntil(display(event.data.json())));

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openAt(event.notification.data.address));
});

/**
 * A table's notice replaces its last one. A notice that arrives twice makes no second sound.
 * @param {Notice} notice
 */
async function display({ id, table, title, body }) {
  const tag = table ?? "test";
  const [previous] = await worker.registration.getNotifications({ tag });
  await worker.registration.showNotification(title, {
    body,
    tag,
    renotify: previous?.data.id !== id,
    icon: "/static/icons/192.png",
    badge: "/static/icons/badge.png",
    data: { id, address: table ? `#/tables/${table}` : "#/account" },
  });
}

/**
 * Uses a window of the web client if there is one, and prefers one that is already at the address.
 * @param {string} address
 */
async function openAt(address) {
  /** @type {{url: string, postMessage: (message: unknown) => void, focus: () => Promise<unknown>}[]} */
  const all = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const windows = all.filter(({ url }) => new URL(url).pathname === "/");
  const chosen = windows.find(({ url }) => new URL(url).hash === address) ?? windows[0];
  if (!chosen) return worker.clients.openWindow(`/${address}`);
  chosen.postMessage({ address });
  return chosen.focus();
}
