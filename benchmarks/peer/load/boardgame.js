// Four players of boardgame.io, each on a WebSocket. They speak its Socket.IO messages without its client, whose
// Redux store would cost the generator more than Kifu's side does.

import { Client } from "undici";
import WebSocket from "ws";
import { SEATS, following, playable } from "../hearts-rules.js";
import { post } from "./http.js";
import { Seats, anyOf } from "./seats.js";

const GAMES = { short: { name: "tricks", legal: following }, long: { name: "hearts", legal: playable } };
const [OPEN, PING, PONG] = ["0", "2", "3"];
const STATE_ID = '"_stateID":';

export async function party(url, { length }) {
  const lobby = new Client(url);
  return () => openTable(url, lobby, GAMES[length]);
}

async function openTable(url, lobby, { name, legal }) {
  const { matchID } = await post(lobby, `/games/${name}/create`, { numPlayers: 4 });
  const seats = new Seats();
  const players = [];
  for (const seat of SEATS) {
    const player = { playerID: String(seat), playerName: `p${seat}` };
    const { playerCredentials } = await post(lobby, `/games/${name}/${matchID}/join`, player);
    players.push({ playerID: player.playerID, credentials: playerCredentials });
  }
  const sockets = players.map((player, seat) =>
    follow(url, name, matchID, player, (id, view) => seats.hold(seat, id, view)),
  );

  function stateOf(seat) {
    const [event, , content] = seats.read(seat);
    return event === "sync" ? content.state : content;
  }

  let mover = 0;
  function nextMove() {
    const { ctx } = stateOf(mover);
    if (ctx.gameover) return null;
    mover = Number(ctx.activePlayers ? Object.keys(ctx.activePlayers)[0] : ctx.currentPlayer);
    const { G, _stateID } = stateOf(mover);
    const [type, cards] = ctx.phase === "passing" ? ["pass", G.hand.slice(0, 3)] : ["play", anyOf(legal(G.hand, G))];
    const action = { type: "MAKE_MOVE", payload: { type, args: [cards], ...players[mover] } };
    return () => sockets[mover].emit("update", action, _stateID, matchID, String(mover));
  }
  return { seats, nextMove, leave: () => sockets.forEach((socket) => socket.close()) };
}

function follow(url, game, matchID, { playerID, credentials }, onView) {
  const [CONNECT, EVENT] = [`40/${game},`, `42/${game},`];
  const socket = new WebSocket(`${url}/socket.io/?EIO=4&transport=websocket`, { skipUTF8Validation: true });
  const emit = (...event) => socket.send(EVENT + JSON.stringify(event));
  socket.on("close", () => {
    throw new Error("The server closed a WebSocket.");
  });
  socket.on("message", (bytes) => {
    const text = bytes.latin1Slice();
    if (text.startsWith(EVENT)) {
      const at = text.indexOf(STATE_ID);
      if (at >= 0) onView(parseInt(text.substr(at + STATE_ID.length, 10)), text.slice(EVENT.length));
    } else if (text === PING) socket.send(PONG);
    else if (text.startsWith(OPEN)) socket.send(CONNECT);
    else if (text.startsWith(CONNECT)) emit("sync", matchID, playerID, credentials, 4);
  });
  return { emit, close: () => socket.removeAllListeners("close").close() };
}
