/** The life of the page on display. Work that a page began must not move the player once they have left it. */

let current = new AbortController();

/** Ends the page on display, and returns the signal of the next. */
export function beginPage() {
  current.abort();
  current = new AbortController();
  return current.signal;
}

/** A signal that is aborted when the player leaves the page that they are on now. Take it before the first `await`. */
export function pageSignal() {
  return current.signal;
}

/**
 * Goes to an address, unless the page that asks for it has been left.
 * @param {string} address
 * @param {AbortSignal} from The `pageSignal()` of when the player asked.
 */
export function goTo(address, from) {
  if (!from.aborted) location.hash = address;
}

/** The link to the sign-in page, which returns to the page on display. */
export function signInLink() {
  const here = location.hash.slice(1);
  if (here.startsWith("/account")) return location.hash;
  return here.length > 1 ? `#/account?${new URLSearchParams({ next: here })}` : "#/account";
}

/** The address that the sign-in page returns to, if it was given one. */
export function addressAfterSignIn() {
  return new URLSearchParams(location.hash.split("?")[1]).get("next");
}
