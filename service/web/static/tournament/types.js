/** Types for the API's tournaments. */

/** @import { Clock, OptionValue, Seat, Status, Verdict } from "../shell/types.js" */

/**
 * @typedef {{
 *   id: string, name: string, status: Status, game: string, format: "league" | "swiss", seats: number,
 *   rounds: number | null, options: Record<string, OptionValue>, clock: Clock, rated: boolean,
 *   visibility: "public" | "unlisted" | "private", organiser: string, organiser_name: string, opened_at: string,
 *   player_count: number, capacity: number, entered: boolean
 * }} TournamentSummary
 * @typedef {{
 *   player: string, name: string, seated: boolean, departed: Seat["departed"], rank: number | null,
 *   points: number | null
 * }} TournamentSeat
 * @typedef {{
 *   id: string, round: number, status: Status, sit_by: string | null, verdict: Verdict | null, damaged: boolean,
 *   seats: TournamentSeat[]
 * }} TournamentTable
 * @typedef {{round: number, player: string, name: string, points: number}} Bye
 * @typedef {{
 *   player: string, name: string, bot: boolean, rank: number, points: number, tie_break: number, wins: number,
 *   games: number, withdrawn: boolean
 * }} Standing
 * @typedef {TournamentSummary & {tables: TournamentTable[], byes: Bye[], standings: Standing[]}} Tournament
 * @typedef {(method: string, path?: string) => Promise<void>} Change Sends a request, and draws its answer.
 */

export {};
