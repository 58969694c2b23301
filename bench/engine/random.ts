// Seeded numbers that are the same on every platform.

/** Gives the next whole number from 0 up to, and not including, `limit`. */
export type Draw = (limit: number) => number;

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** A sequence of its own for each `key`, so that a row is the same wherever it stands in a file. */
export function drawFor(seed: number, key: number): Draw {
  let state = scramble(scramble(seed) ^ key);
  return (limit) => {
    state = (state + 0x9e3779b9) | 0;
    return Math.floor((scramble(state) / 2 ** 32) * limit);
  };
}

/** The numbers from 1 to `count`, in random order. */
export function shuffled(count: number, draw: Draw): Uint32Array {
  const keys = new Uint32Array(count);
  for (let at = 0; at < count; at++) {
    const other = draw(at + 1);
    keys[at] = keys[other] ?? 0;
    keys[other] = at + 1;
  }
  return keys;
}
