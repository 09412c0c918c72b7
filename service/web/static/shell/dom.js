/** Builds and replaces DOM elements. A string is always inserted as text, never as markup. */

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[] | (Leaf | Leaf[] | (Leaf | Leaf[])[])[]} Child
 */

/**
 * Attributes by name, left out when null, undefined or false (but `aria-*` keeps false). Besides those:
 * `class` may be a list with falsy items, `on…` is a listener, `vars: {i: 3}` sets the CSS property `--i`,
 * and `key` names an element so that it keeps focus and scrolling over a `redraw`.
 * @typedef {{[name: `on${string}`]: ((event: any) => unknown) | false | null | undefined} & Record<string, unknown>} Props
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 */
export function h(tag, props = {}, ...children) {
  return populate(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 */
export function svg(tag, props = {}, ...children) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * Replaces what is in `container`. Focus stays on the element with the same `key`. If that has gone it moves to the
 * first `.legal` piece, or to the container until there is one.
 * @param {HTMLElement} container
 * @param {...Child} children
 */
export function redraw(container, ...children) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  const scrolled = keyed(container).map((old) => ({ key: old.dataset.key, left: old.scrollLeft, top: old.scrollTop }));
  container.replaceChildren(...nodes(children));
  const byKey = new Map(keyed(container).map((element) => [element.dataset.key, element]));
  for (const { key, left, top } of scrolled) if (left || top) byKey.get(key)?.scrollTo(left, top);
  if (!focused) return;
  const same = byKey.get(focused.getAttribute("data-key") ?? undefined);
  const legal = /** @type {HTMLElement | null} */ (container.querySelector(".legal"));
  if (isTextBox(focused) && isTextBox(same)) same.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  container.tabIndex = -1;
  for (const candidate of [same, legal, container]) {
    candidate?.focus({ preventScroll: true });
    if (document.activeElement === candidate) return;
  }
}

/**
 * Finds an element of `index.html`.
 * @param {string} selector
 */
export function pageElement(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @param {Element | undefined} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
function isTextBox(element) {
  return element !== undefined && "selectionStart" in element && element.selectionStart !== null;
}

/** @param {HTMLElement} container */
function keyed(container) {
  return /** @type {HTMLElement[]} */ ([...container.querySelectorAll("[data-key]")]);
}

/**
 * @template {HTMLElement | SVGElement} Created
 * @param {Created} element
 * @param {Props} props
 * @param {Child[]} children
 */
function populate(element, props, children) {
  for (const [name, value] of Object.entries(props)) set(element, name, value);
  element.append(...nodes(children));
  return element;
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {string} name
 * @param {any} value
 */
function set(element, name, value) {
  const aria = name.startsWith("aria-");
  if (value === null || value === undefined || (value === false && !aria)) return;
  if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
  else if (name === "key") element.dataset.key = value;
  else if (name === "vars") for (const each in value) element.style.setProperty(`--${each}`, value[each]);
  else element.setAttribute(name, value === true && !aria ? "" : value);
}

/**
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === null || child === undefined || child === false) return [];
    return child instanceof Node ? child : String(child);
  });
}
