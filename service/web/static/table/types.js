/** What the stage adds to a drawing's `Scene` and `Game`. `docs/web-client.md` describes them. */

/** @import { Child } from "../shell/dom.js" */
/** @import * as Shell from "../shell/types.js" */

/**
 * @template [State=any]
 * @template [Draft=any]
 * @typedef {Shell.Scene<State, Draft> & {
 *   actionBar: (...contents: Child[]) => HTMLElement,
 *   planning: boolean,
 *   planPrompt: (words: string, steps: Shell.Action[][], ...controls: Child[]) => HTMLElement
 * }} Scene
 */

/**
 * @typedef {Shell.Game & {
 *   recapAfter?: string,
 *   recap?: (view: Shell.View, feed: Shell.Entry[]) => {title: string, working: Child} | undefined,
 *   canPlan?: (view: Shell.View) => boolean,
 *   planWords?: (plan: Shell.Plan, view: Shell.View) => string[] | undefined,
 *   resultLabel?: string,
 *   resultWords?: (score: any) => string | undefined
 * }} Game
 */

export {};
