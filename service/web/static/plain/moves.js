/** Draws controls for the legal actions. A move must be selected and then confirmed, to prevent accidents. */

/** @import { Action, Scene } from "../shell/types.js" */

import { actionWords, fieldWords } from "../shell/action-words.js";
import { h } from "../shell/dom.js";
import { counted, spelled } from "../shell/words.js";
import { search } from "./search.js";

/**
 * `selected` is the action as JSON, because each new view has its own copy of the legal actions.
 * @typedef {Scene<unknown, {selected: string, query: string, json: string, jsonOpen: boolean}>} PlainScene
 */

const SEARCH_ABOVE = 12;

/**
 * Draws the actions as one set of radio buttons, grouped by type, so that even 1,000 are a single Tab stop,
 * and the button that confirms the one selected.
 * @param {PlainScene} scene
 */
export function moveControls(scene) {
  const { legal, draft } = scene;
  const labels = legal.map(actionWords);
  const choices = legal.map((action, index) => choice(action, labels[index]));
  const groups = [...new Set(legal.map(({ type }) => type))].map((type) => {
    const members = choices.filter((_, index) => legal[index].type === type);
    const needsHeading = legal.some((action) => action.type === type && fieldWords(action));
    const heading = h("legend", { class: !needsHeading && "unseen" }, spelled(type));
    const list = h("div", { class: "choices", key: `group-${type}` }, members);
    return { members, element: h("fieldset", { class: needsHeading && "wide" }, heading, list) };
  });
  const count = h("small", { role: "status" });
  const confirm = h("button", { class: "primary", key: "confirm", onclick: send });
  const searchable = legal.length > SEARCH_ABOVE;
  const query = h("input", {
    type: "search",
    key: "search",
    value: draft.query,
    placeholder: "Search the moves",
    "aria-label": "Search the moves",
    autocomplete: "off",
    oninput: filter,
  });

  /**
   * @param {Action} action
   * @param {string} label
   */
  function choice(action, label) {
    const json = JSON.stringify(action);
    const onchange = () => {
      draft.selected = json;
      showSelection();
    };
    const checked = draft.selected === json;
    const props = { type: "radio", name: "move", class: "legal", key: json, "aria-label": label, checked, onchange };
    return h("label", {}, h("input", props), h("span", {}, fieldWords(action) || label));
  }

  function selected() {
    return legal.find((action) => JSON.stringify(action) === draft.selected);
  }

  function showSelection() {
    const action = selected();
    confirm.disabled = !action;
    confirm.textContent = action ? `Confirm: ${actionWords(action)}` : "Confirm";
  }

  function send() {
    const action = selected();
    if (action) scene.send(action);
  }

  function filter() {
    draft.query = query.value;
    const matches = search(labels, searchable ? query.value : "");
    for (const [index, element] of choices.entries()) element.hidden = !matches[index];
    for (const { members, element } of groups) element.hidden = members.every(({ hidden }) => hidden);
    const [found, all] = [matches.filter(Boolean).length, counted(legal.length, "move")];
    count.textContent = found < legal.length ? `${found} of ${all}` : all;
  }

  filter();
  showSelection();
  const list = h(
    "div",
    { class: "moves" },
    // This comes first, so that Tab goes from the selected move straight to the button that confirms it.
    !scene.view.decision?.exhaustive && unlistedMove(scene),
    searchable && h("div", { class: "search" }, query, count),
    h(
      "div",
      { class: "groups" },
      groups.map(({ element }) => element),
    ),
  );
  return { list, confirm };
}

/**
 * Draws a box for typing an action as JSON, for a decision whose legal actions are not all listed.
 * @param {PlainScene} scene
 */
function unlistedMove({ legal, draft, send, explain }) {
  const oninput = () => {
    draft.json = text.value;
  };
  const ontoggle = () => {
    draft.jsonOpen = details.open;
  };
  const props = { key: "json", rows: 3, spellcheck: "false", autocapitalize: "off", "aria-label": "The move, as JSON" };
  const text = h("textarea", { ...props, oninput }, draft.json ?? JSON.stringify(legal[0]));
  function onclick() {
    try {
      // Phone keyboards type curved quotation marks.
      send(JSON.parse(text.value.replace(/[“”]/g, '"').trim()));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      explain(`That is not JSON. ${error.message}`);
    }
  }
  /** @type {HTMLDetailsElement} */
  const details = h(
    "details",
    { open: draft.jsonOpen, ontoggle },
    h("summary", { key: "unlisted" }, "Not every legal move is listed. Type another"),
    text,
    h("button", { key: "send-json", onclick }, "Send this move"),
  );
  return details;
}
