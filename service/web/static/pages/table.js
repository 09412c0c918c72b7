/** A live table. */

/** @import { View, Visit } from "../shell/types.js" */

import { report } from "../shell/api.js";
import { openDialog } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { loadGame, titleOf } from "../shell/games.js";
import { LiveTable } from "../table/live.js";
import { Pacer } from "../table/pacing.js";
import { Stage } from "../table/stage.js";
import { Story } from "../table/story.js";

/** @param {Visit} visit */
export async function page({ parts: [id], signal }) {
  const table = await LiveTable.open(id, signal);
  const [game, title] = await Promise.all([loadGame(table.view.game), titleOf(table.view.game)]);
  const stage = new Stage(table.view.game, game, (decision, action) => table.move(decision, action));
  const story = new Story(game);
  const outcome = h("div");

  /** @param {View} view */
  function show(view) {
    stage.show(view, table.feed);
    story.show(table.feed.slice(0, view.n));
    if (view.result) outcome.replaceChildren(h("section", { class: "result panel" }, table.feed[view.n - 1].text));
  }

  const pacer = new Pacer(table, game, show);
  table.onchange = () => pacer.catchUp().catch(report);
  show(table.view);
  table.follow();
  const rules = () => openDialog(`How to play ${title}`, h("div", { class: "prose" }, game.rules()));
  return [
    h("header", { class: "heading" }, h("h1", {}, title), h("button", { onclick: rules }, "Rules")),
    h(
      "div",
      { class: "table-layout" },
      h("div", { class: "stack" }, outcome, stage.element),
      h("aside", {}, h("section", { class: "panel scroller" }, h("h2", {}, "What happened"), story.element)),
    ),
  ];
}
