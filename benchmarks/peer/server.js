// The peer: `node server.js PORT memory`, `… PORT files FOLDER` or `… PORT postgres URL`.

import { PostgresStore } from "bgio-postgres";
import boardgame from "boardgame.io/dist/cjs/server.js";
import { Hearts } from "./hearts.js";
import { Tricks } from "./tricks.js";

const [port, store, place] = process.argv.slice(2);
const stores = {
  memory: () => undefined,
  files: () => new boardgame.FlatFile({ dir: place }),
  // By default it would spend time printing every query.
  postgres: () => new PostgresStore(place, { logging: false }),
};

const games = [Hearts, Tricks];
const server = boardgame.Server({ games, db: stores[store](), origins: [boardgame.Origins.LOCALHOST] });
// `port` goes to Node's `listen` as it is, which is the one way to keep to loopback.
await server.run({ port: { host: "127.0.0.1", port: Number(port) } });
console.log(JSON.stringify({ ready: true }));
process.stdin.on("end", process.exit).resume();
