// The load generator: `node load/main.js kifu|boardgame URL TABLES short|long signed|unsigned`.
// It answers each line of JSON with another.
//   {"spread": N}    plays the tables to evenly spaced points of their first N moves
//   {"seconds": S}   plays on at every table for that long

import { createInterface } from "node:readline";

const STALLED_MS = 10_000;

const [protocol, url, tables, length, signing] = process.argv.slice(2);
const { party } = await import(`./${protocol}.js`);

/** One table at a time, with one move under way. A finished table is replaced. */
class Place {
  constructor(open) {
    this.open = open;
  }

  async sitDown() {
    this.table = await this.open();
    await this.table.seats.allPast(-1);
    return this;
  }

  async play(goOn, tally) {
    for (let made = 0; goOn(made); ) {
      const move = this.table.nextMove();
      if (move) {
        const seen = this.table.seats.allPast(this.table.seats.version);
        const sent = performance.now();
        move();
        await seen;
        // A move that ends after the time is not counted, so that one late answer cannot stretch a run.
        if (goOn(made)) tally.latencies.push(performance.now() - sent);
        made++;
      } else {
        this.table.leave();
        await this.sitDown();
        tally.games++;
      }
    }
  }
}

async function run(places, { spread, seconds }) {
  const tally = { latencies: [], games: 0 };
  let madeBefore = -1;
  const watch = setInterval(() => {
    if (tally.latencies.length === madeBefore) throw new Error("The server has stopped answering.");
    madeBefore = tally.latencies.length;
  }, STALLED_MS);
  const began = performance.now();
  const inTime = () => performance.now() - began < 1000 * seconds;
  const shortOfPoint = (number) => (made) => made < (spread * number) / places.length;
  await Promise.all(places.map((place, number) => place.play(seconds ? inTime : shortOfPoint(number), tally)));
  clearInterval(watch);
  return { ...tally, seconds };
}

const newPlace = async () => new Place(await party(url, { length, signed: signing === "signed" })).sitDown();
const places = await Promise.all(Array.from({ length: tables }, newPlace));
console.log(JSON.stringify({ ready: true }));
for await (const order of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await run(places, JSON.parse(order))));
}
process.exit();
