/** This device's Web Push subscription, which the browser and the server must both hold. */

import { call, callWithRetry, get, nullIfNotFound } from "./api.js";
import { me, readStored, writeStored } from "./storage.js";

/** @typedef {{endpoint: string, enabled: boolean, last_failure: string | null}} Subscription */

export function pushIsSupported() {
  return "PushManager" in globalThis && "serviceWorker" in navigator;
}

/**
 * Returns the server's record of this device's subscription, or null unless the browser holds the same one.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Subscription | null>}
 */
export async function pushSubscription(signal) {
  const own = await browserSubscription();
  if (!own) return null;
  const stored = await get("/me/push", {}, signal).catch(nullIfNotFound);
  return stored?.enabled && stored.endpoint === own.endpoint ? stored : null;
}

/**
 * Asks for permission, and subscribes. Call it straight from a touch, or Safari will not ask.
 * @returns {Promise<"on" | "denied" | "failed">}
 */
export async function turnPushOn() {
  if ((await Notification.requestPermission()) !== "granted") return "denied";
  return (await subscribe()) ? "on" : "failed";
}

export async function turnPushOff() {
  await call("DELETE", "/me/push");
  await forgetPush();
}

/** Ends the browser's subscription. The server's ends by itself when this device's token is revoked. */
export async function forgetPush() {
  writeStored("push", null);
  await (await browserSubscription())?.unsubscribe();
}

/** Subscribes again if the player wants pushes here, and the push service has dropped or replaced the subscription. */
export async function renewPush() {
  const player = me();
  if (!player || readStored("push") !== player.id || player.scope === "play") return;
  if (pushIsSupported() && Notification.permission === "granted" && !(await pushSubscription())) await subscribe();
}

/** Returns false if the browser could not reach its push service, or has none. */
async function subscribe() {
  const { push_key } = await get("/notices");
  const registration = await navigator.serviceWorker.getRegistration();
  if (!registration) return false;
  const { pushManager } = await navigator.serviceWorker.ready;
  // An older subscription may be dead, another player's, or for another server's key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: push_key }).catch(() => null);
  if (!made) return false;
  await callWithRetry("PUT", "/me/push", { body: made });
  writeStored("push", me()?.id);
  return true;
}

async function browserSubscription() {
  const registration = pushIsSupported() ? await navigator.serviceWorker.getRegistration() : undefined;
  return registration?.pushManager.getSubscription();
}
