/** Names this browser and its system, so that a player can tell their devices apart. */

// The order matters: Edge and Opera also call themselves Chrome, which calls itself Safari, and Android is Linux.
/** @type {[RegExp, string][]} */
const BROWSERS = [
  [/Edg(A|iOS)?\//, "Edge"],
  [/OPR\//, "Opera"],
  [/SamsungBrowser\//, "Samsung Internet"],
  [/(Firefox|FxiOS)\//, "Firefox"],
  [/(Chrome|CriOS)\//, "Chrome"],
  [/AppleWebKit\//, "Safari"],
];

/** @type {[RegExp, string][]} */
const SYSTEMS = [
  [/iPhone/, "iPhone"],
  [/iPad/, "iPad"],
  [/Android/, "Android"],
  [/CrOS/, "ChromeOS"],
  [/Windows/, "Windows"],
  [/Macintosh/, "Mac"],
  [/Linux/, "Linux"],
];

/** Returns a name such as "Firefox on Android". */
export function deviceName() {
  const browser = firstMatch(BROWSERS) ?? "Web browser";
  const system = firstMatch(SYSTEMS);
  // Safari on an iPad calls itself a Mac, and no Mac has a touch screen.
  const actual = system === "Mac" && navigator.maxTouchPoints > 1 ? "iPad" : system;
  return actual ? `${browser} on ${actual}` : browser;
}

/** @param {[RegExp, string][]} names */
function firstMatch(names) {
  return names.find(([pattern]) => pattern.test(navigator.userAgent))?.[1];
}
