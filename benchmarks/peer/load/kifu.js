// Four players of Kifu, each with one connection for moves and one for an event stream.

import { randomUUID } from "node:crypto";
import { Client } from "undici";
import { SEATS } from "../hearts-rules.js";
import { post, send } from "./http.js";
import { Seats, anyOf } from "./seats.js";
import { signer } from "./signing.js";

const OPTIONS = { short: { start_score: 1 }, long: {} };

export async function party(url, { length, signed }) {
  const players = await Promise.all(SEATS.map(() => signUp(url, signed)));
  return () => openTable(players, OPTIONS[length]);
}

async function signUp(url, signed) {
  const [moves, events] = [new Client(url), new Client(url)];
  const { name, token } = await post(moves, "/v1/players", { name: `p${randomUUID().slice(0, 13)}` });
  return { name, moves, events, headers: { authorization: `Bearer ${token}` }, sign: signed ? signer() : () => undefined };
}

async function openTable(players, options) {
  const [host, ...guests] = players;
  const terms = { game: "hearts", options, seats: ["me", ...guests.map(({ name }) => `@${name}`)] };
  const path = `/v1/tables/${(await post(host.moves, "/v1/tables", terms, host.headers)).id}`;
  for (const { moves, headers } of guests) await post(moves, `${path}/seats`, {}, headers);
  const seats = new Seats();
  players.forEach((player, seat) => follow(player, path, (n, view) => seats.hold(seat, n, view)));

  let mover = 0;
  function nextMove() {
    const { status, waiting_for } = seats.read(mover);
    if (status === "finished") return null;
    mover = waiting_for[0].seat;
    const view = seats.read(mover);
    const { moves, headers, sign } = players[mover];
    const move = { decision: view.decision.id, action: anyOf(view.decision.legal) };
    const request = { path: `${path}/moves`, body: { ...move, signed: sign(view, move) }, headers };
    return () => send(moves, request, () => true);
  }
  // The server ends the streams of a finished table.
  return { seats, nextMove, leave() {} };
}

function follow({ events, headers }, path, onView) {
  let unread = "";
  send(events, { path, headers: { accept: "text/event-stream", ...headers } }, (chunk) => {
    const whole = (unread + chunk.latin1Slice()).split("\n\n");
    unread = whole.pop();
    for (const event of whole) {
      if (event.startsWith("id: ")) onView(parseInt(event.slice(4, 14)), event.slice(event.indexOf("{")));
    }
    return true;
  });
}
