/** Types for the API's responses and for a game's drawing, which `docs/web-client.md` describes. */

/** @import { Child } from "./dom.js" */

/**
 * @typedef {{type: string} & Record<string, any>} Action
 * @typedef {{type: string, text: string, to: number[] | null} & Record<string, any>} Fact
 * @typedef {"player" | "bot" | "timeout" | "stand_in" | "plan"} By
 * @typedef {"waiting" | "playing" | "finished" | "cancelled"} Status
 * @typedef {"dismissed" | "stands" | "void" | "replaced"} Verdict
 * @typedef {{reason: string, ranks: number[], scores: (number | number[])[] | null}} Result
 * @typedef {{verdict: Verdict, result: Result | null, reason: string | null, at: string}} Ruling
 * @typedef {{
 *   per_move?: number, bank?: number, increment?: number, on_timeout: "stand_in" | "forfeit", vacation?: number
 * }} Clock
 * @typedef {{steps: Action[][], forced: boolean}} Plan
 * @typedef {{id: number, deadline: string | null, exhaustive: boolean, legal: Action[]}} Decision
 * @typedef {{seat: number, decision: number, action: Action}} Move
 * @typedef {{
 *   table: string, n: number, hash: string, key: string, signature: string, at?: string, move?: Move,
 *   join?: {seat: number, seed: string}
 * }} Receipt
 * @typedef {{seen: number, key: string, signature: string}} Signed
 * @typedef {number | boolean | string | null} OptionValue
 * @typedef {{
 *   type: "integer" | "boolean" | "choice", default: OptionValue, minimum: number | null, maximum: number | null,
 *   choices: (string | number)[] | null, description: string
 * }} Option
 * @typedef {{
 *   id: string, title: string, seats: number[], options: Record<string, Option>, bots: string[], web: boolean
 * }} Offered
 */

/**
 * @typedef {object} Entry An item of the feed.
 * @property {number} n
 * @property {string} at
 * @property {string} type
 * @property {string} text
 * @property {Fact[]} facts
 * @property {number} [seat]
 * @property {By} [by]
 * @property {Action} [action]
 * @property {Plan & {seen: number, signed?: Signed}} [plan] The plan that made a move, for those who may see it.
 * @property {number} [step] The plan's step. A forced move has none.
 * @property {string} [until] The end of a seat's time off.
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {"player" | "bot" | "kept" | "open" | "closed"} kind
 * @property {string | null} player
 * @property {string} name
 * @property {string | null} level
 * @property {"resigned" | "forfeited" | "walkover" | null} departed
 * @property {number} timeouts
 * @property {number | null} bank
 * @property {string | null} away_until The end of the seat's time off, which may lie in the past.
 * @property {number} vacation_left In days.
 * @property {string | null} missed_deadline The last one missed since the player's own last move.
 * @property {boolean} bot Whether the player's account is a program's.
 */

/**
 * @typedef {object} Table What a view and an item of a list have in common.
 * @property {string} id
 * @property {string} game
 * @property {Status} status
 * @property {number} n
 * @property {Record<string, OptionValue>} options
 * @property {Clock} clock
 * @property {"public" | "unlisted" | "private"} visibility
 * @property {boolean} rated Whether the game counts towards ratings, at present.
 * @property {string} creator
 * @property {Seat[]} seats
 * @property {number | null} you
 * @property {{seat: number, deadline: string | null}[]} waiting_for
 * @property {Result | null} result
 * @property {Ruling | null} ruling
 * @property {string | null} tournament The id of the one that opened the table.
 * @property {string | null} sit_by While a tournament's table waits, the time after which an empty seat is a walkover.
 */

/**
 * `at` is the time of the last entry, and `chat` the number of the last chat line.
 * @typedef {Table & {
 *   opened_at: string, at: string, started_at: string | null, cancelled: "creator" | "expired" | null, chat: number,
 *   invited: boolean, deadline: string | null
 * }} Summary
 */

/**
 * @template [State=any]
 * @typedef {Table & {
 *   at: string, commitment: string, receipt: Receipt, decision: Decision | null, state: State, ended_early: boolean,
 *   restored_at: string | null
 * }} View
 */

/**
 * @template [State=any]
 * @template [Draft=any]
 * @typedef {object} Scene Everything that a game draws from.
 * @property {View<State>} view Always of a game that has started.
 * @property {Entry[]} feed Every entry up to `view.n`, as this viewer may read it.
 * @property {Fact[]} fresh The facts of the entry just stepped to, for animation. Empty on any other redraw.
 * @property {Action[]} legal Empty unless the viewer can move now, so always empty in a replay.
 * @property {Partial<Draft>} draft The move being put together. It lasts over redraws, until the decision changes.
 * @property {() => void} redraw Call it after changing `draft`.
 * @property {(action: Action) => void} send Posts a move. A refusal is displayed, and `draft` is left as it was.
 * @property {(words: string) => void} explain Says why a piece cannot be used, where there is no whole move to send.
 * @property {(seat: number, ...details: Child[]) => HTMLElement} plate A seat's name and clock.
 * @property {(words?: string, ...controls: Child[]) => HTMLElement} prompt
 *   What to do next. With no words it says whom the table waits for.
 * @property {(...contents: Child[]) => HTMLElement} actionBar What must stay on screen.
 * @property {boolean} planning Whether a plan is being made.
 * @property {(words: string, steps: Action[][], ...controls: Child[]) => HTMLElement} planPrompt The prompt meanwhile.
 */

/**
 * @typedef {object} Game The exports of a game's `game.js`.
 * @property {(scene: Scene) => Child} draw
 * @property {() => Child} rules
 * @property {string[]} [ordered] The fields of actions that are lists whose order matters.
 * @property {string} [scoreName] The chart's title.
 * @property {(view: View) => number[]} [score] A number for each seat. Without it a replay has no chart.
 * @property {(entry: Entry) => number | undefined} [pause] Milliseconds that an entry is displayed before the next.
 * @property {(text: string, fact?: Fact, entry?: Entry) => string} [reword]
 *   Turns one of the API's sentences into a player's. In the feed it also gets the fact that is told, and its entry.
 * @property {string} [recapAfter] The type of the fact that ends a hand or round.
 * @property {(view: View, feed: Entry[]) => {title: string, working: Child} | undefined} [recap]
 * @property {(view: View) => boolean} [canPlan]
 * @property {(plan: Plan, view: View) => string[] | undefined} [planWords]
 * @property {string} [resultLabel] The heading over a result's scores.
 * @property {(score: any) => string | undefined} [resultWords]
 */

/**
 * @typedef {object} Cover The exports of a game's `cover.js`.
 * @property {string} blurb
 * @property {() => SVGElement} emblem With a `viewBox` of 120 by 80, and coloured by attributes.
 */

/**
 * @typedef {object} PageContext The argument of a page module's `page`.
 * @property {string[]} parts The variable parts of its address.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted when the visitor leaves the page.
 */

export {};
