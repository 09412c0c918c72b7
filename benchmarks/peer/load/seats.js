// The newest view that each seat of a table holds, as text: only a view that a move is chosen from is ever parsed.

import { SEATS } from "../hearts-rules.js";

export class Seats {
  #held = SEATS.map(() => ({ version: -1 }));
  #awaited = null;

  hold(seat, version, text) {
    this.#held[seat] = { version, text };
    this.#check();
  }

  read(seat) {
    return (this.#held[seat].parsed ??= JSON.parse(this.#held[seat].text));
  }

  get version() {
    return Math.min(...this.#held.map((held) => held.version));
  }

  /** Resolves once every seat holds a view newer than `version`. */
  allPast(version) {
    return new Promise((resolve) => {
      this.#awaited = { version, resolve };
      this.#check();
    });
  }

  #check() {
    if (this.#awaited && this.version > this.#awaited.version) {
      this.#awaited.resolve();
      this.#awaited = null;
    }
  }
}

export const anyOf = (choices) => choices[Math.floor(Math.random() * choices.length)];
