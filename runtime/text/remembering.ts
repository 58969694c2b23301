/** Parses the UTF-8 text in `bytes`, from `start` up to `end`. */
export type ByteParser<Result> = (bytes: Buffer, start: number, end: number) => Result;

const KEY_BYTES = 32;
const FIRST_SLOTS = 64;
const MOST_SLOTS = 16_384;
/** After this many values, a column whose values seldom repeat stops paying for the search. */
const TRIAL = 65_536;

/**
 * Remembers what short texts parse to. Most columns repeat a few values, and comparing bytes costs far less than
 * decoding them. Rows then also share their strings. Each text has one slot, which a newer text takes over.
 */
export function remembering<Result>(parse: ByteParser<Result>): ByteParser<Result> {
  let slots = FIRST_SLOTS;
  /** Per slot: the text's length, then its bytes. */
  let keys = new Uint8Array(slots * KEY_BYTES);
  let results = new Array<Result | undefined>(slots).fill(undefined);
  let calls = 0;
  let misses = 0;
  let worthwhile = true;

  function learn(bytes: Buffer, start: number, end: number, slot: number): Result {
    const result = parse(bytes, start, end);
    let key = slot * KEY_BYTES;
    keys[key] = end - start;
    for (let at = start; at < end; at++) keys[++key] = bytes[at] ?? 0;
    results[slot] = result;
    misses++;
    if (slots < MOST_SLOTS && misses > slots) {
      slots *= 4;
      keys = new Uint8Array(slots * KEY_BYTES);
      results = new Array<Result | undefined>(slots).fill(undefined);
    } else if (misses > TRIAL) {
      worthwhile = calls > misses * 1.5;
      calls = misses = 0;
    }
    return result;
  }

  return (bytes, start, end) => {
    if (end - start >= KEY_BYTES || !worthwhile) return parse(bytes, start, end);
    calls++;
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] ?? 0), 0x01000193);
    const slot = (hash ^ (hash >>> 15)) & (slots - 1);
    const known = keys;
    let key = slot * KEY_BYTES;
    let at = start;
    if (known[key] === end - start) while (at < end && known[++key] === bytes[at]) at++;
    const result = results[slot];
    return at === end && result !== undefined && end > start ? result : learn(bytes, start, end, slot);
  };
}
