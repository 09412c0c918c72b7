/** Shows each sentence of a refusal beside the control that it is about, and ties the two for screen readers. */

/** @import { Reason } from "./refusals.js" */

import { h } from "./dom.js";

const CONTROLS = ":is(input, select, textarea):not(:disabled, [hidden])";

let shown = 0;

/**
 * @param {HTMLFormElement} form
 * @param {Reason[]} reasons
 */
export function showRefusal(form, reasons) {
  for (const { path, sentence } of reasons) {
    const words = h("p", { class: "refusal", role: "alert", id: `refusal-${++shown}` }, sentence);
    const control = path && controlFor(form, path);
    if (control) {
      const row = control.closest(".pair") ?? control.closest(".inline") ?? control.closest("label") ?? control;
      (form.contains(row) ? row : control).after(words);
      control.ariaInvalid = "true";
      describe(control, [...describers(control), words.id]);
      control.closest("details")?.setAttribute("open", "");
    } else form.append(words);
  }
  /** @type {HTMLElement | null} */ (form.querySelector("[aria-invalid]"))?.focus();
  form.querySelector(".refusal[id]")?.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLFormElement} form */
export function clearRefusals(form) {
  for (const words of form.querySelectorAll("[id^=refusal-]")) words.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) {
    control.ariaInvalid = null;
    describe(
      control,
      describers(control).filter((id) => !id.startsWith("refusal-")),
    );
  }
}

/**
 * Finds the control for a field of the API. It is the one whose `data-path` or name is the field's path, or whose name
 * is a part of the path. For `seats.1` and `seat` it is the name typed for the seat, if there is one.
 * @param {HTMLFormElement} form
 * @param {string} path
 */
function controlFor(form, path) {
  const controls = [...form.querySelectorAll(CONTROLS)];
  const parts = path.split(".");
  const names = [
    path,
    ...(parts[0] === "seats" ? [`name-${parts[1]}`] : parts[0] === "seat" ? ["name"] : []),
    `${parts[0].replace(/s$/, "")}-${parts[1]}`,
    ...parts.toReversed(),
  ];
  return (
    controls.find((control) => control.getAttribute("data-path") === path) ??
    names.map((name) => controls.find((control) => control.getAttribute("name") === name)).find(Boolean)
  );
}

/** @param {Element} control */
function describers(control) {
  return control.getAttribute("aria-describedby")?.split(" ") ?? [];
}

/**
 * @param {Element} control
 * @param {string[]} ids
 */
function describe(control, ids) {
  if (ids.length) control.setAttribute("aria-describedby", ids.join(" "));
  else control.removeAttribute("aria-describedby");
}
