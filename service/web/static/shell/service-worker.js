/** Registers the service worker, and goes to the table of a notice that was touched. */

const ADDRESS = "/service-worker.js";

export function startServiceWorker() {
  // The page's policy allows this one name, once. Whatever it is asked for, it gives only this address.
  const policy = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("service-worker", {
    createScriptURL: () => ADDRESS,
  });
  // A page that is not served over HTTPS has no service workers, and a private window may refuse one.
  navigator.serviceWorker?.register(policy?.createScriptURL("") ?? ADDRESS).catch(() => {});
  navigator.serviceWorker?.addEventListener("message", ({ data }) => {
    location.hash = data.address;
  });
}

/**
 * Takes a table's notice off this device's screen.
 * @param {string} table
 */
export async function dismissNotice(table) {
  const registration = await navigator.serviceWorker?.getRegistration();
  for (const notice of (await registration?.getNotifications?.({ tag: table })) ?? []) notice.close();
}
