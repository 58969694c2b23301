// Random numbers that depend on nothing but a seed. Jobs rely on getting the same rows, so none of this may ever change.

const WORD = 2 ** 32;
const MOST_EXACT = 2 ** 53;

/** The generator sfc32, which has 128 bits of state. */
export class SeededRandom {
  private a = 0x243f6a88;
  private b = 0x13198a2e;
  private c = 0x299f31d0;
  private counter = 1;

  constructor(seed: string) {
    for (let at = 0; at < seed.length; at++) {
      this.a ^= seed.charCodeAt(at);
      for (let round = 0; round < 4; round++) this.word();
    }
    for (let round = 0; round < 16; round++) this.word();
  }

  /** 32 bits. */
  word(): number {
    const { a, b, c } = this;
    const sum = (a + b + this.counter) | 0;
    this.counter = (this.counter + 1) | 0;
    this.a = b ^ (b >>> 9);
    this.b = (c + (c << 3)) | 0;
    this.c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return sum >>> 0;
  }

  /** From 0 up to, but never, 1. */
  fraction(): number {
    return ((this.word() >>> 11) * WORD + this.word()) / MOST_EXACT;
  }

  /** A whole number from 0 to `limit - 1`, each as likely as any other. */
  below(limit: number): number {
    const range = limit <= WORD ? WORD : MOST_EXACT;
    for (;;) {
      const drawn = range === WORD ? this.word() : this.fraction() * MOST_EXACT;
      const rest = drawn % limit;
      if (drawn - rest <= range - limit) return rest;
    }
  }

  /** As `below`, for any limit. With 64 bits to spare, no bias can show. */
  wideBelow(limit: bigint): bigint {
    let drawn = 0n;
    for (let left = limit << 64n; left > 0n; left >>= 32n) drawn = (drawn << 32n) | BigInt(this.word());
    return drawn % limit;
  }
}
