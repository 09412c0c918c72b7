/** Turning push notices on and off for this device. */

import { h } from "../shell/dom.js";
import { form } from "../shell/forms.js";
import { pushIsSupported, pushSubscription, turnPushOff, turnPushOn } from "../shell/push.js";
import { lastFailure, testButton } from "./channel.js";
import { advice, refreshable } from "./sections.js";

const FAILURES = {
  denied: "This browser blocks notices from Kifu. Allow them in its settings for this site, and try again.",
  failed: "This browser could not reach its push service. A private window has none.",
};

/** @param {AbortSignal} signal */
export function pushSettings(signal) {
  return refreshable(async (refresh) => {
    const heading = h("h3", {}, "On this device");
    if (!pushIsSupported()) return [heading, advice(whyUnsupported())];
    const subscription = await pushSubscription(signal);
    if (!subscription) return [heading, turningOn(refresh)];
    const turnOff = h("button", { key: "push" }, "Turn off on this device");
    return [
      heading,
      h("p", {}, "Notices are on, and come even when Kifu is closed. Signing out here ends them."),
      lastFailure(subscription),
      form(
        () => turnPushOff().then(refresh),
        h("div", { class: "row" }, testButton("/me/push", "to this device", refresh), turnOff),
      ),
    ];
  });
}

/** @param {() => Promise<void>} refresh */
function turningOn(refresh) {
  const failure = h("p", { class: "refusal", role: "alert" });
  async function turnOn() {
    const outcome = await turnPushOn();
    if (outcome === "on") await refresh();
    else failure.textContent = FAILURES[outcome];
  }
  return form(
    turnOn,
    h("div", {}, h("button", { class: "primary", key: "push" }, "Notify me on this device")),
    failure,
  );
}

function whyUnsupported() {
  return isSecureContext
    ? "This browser cannot show notices. On an iPhone or iPad, choose Share and then Add to Home Screen, open Kifu from " +
        "there, and sign in with your password."
    : "A browser shows notices only for a site that is served over HTTPS, and this one is not.";
}
