// A stable sort of records by their bits. It sorts them on the first 32 bits in which they differ, and then each group
// that ties on those in the same way.

import type { BytePage } from '../rows/value-bytes.ts';
import { HEADER_WORDS } from './sorted-run.ts';

/** Up to so many, insertion beats counting. */
const FEW = 40;
/** From so many on, a pass of counting takes 11 bits in place of 8. */
const MANY = 4096;

/** Records and what they are being sorted on, side by side. */
interface Lists {
  readonly records: Int32Array;
  readonly digits: Uint32Array;
}

const counts = /* @__PURE__ */ new Int32Array(2048);

/** Sorts the records' first words in place. `end` is the header word that says how much of each record counts. */
export function radixSort({ words, view }: BytePage, records: Int32Array, end: number): void {
  const lists = { records, digits: new Uint32Array(records.length) };
  const spare = { records: new Int32Array(records.length), digits: new Uint32Array(records.length) };
  const [high, low] = [lists.digits, spare.digits];
  /** Triples of a group's start, its end, and the first word in which its records may differ. */
  const pending = [0, records.length, HEADER_WORDS];
  while (pending.length > 0) {
    const word = pending.pop() ?? 0;
    const to = pending.pop() ?? 0;
    const from = pending.pop() ?? 0;
    let longest = 0;
    for (let at = from; at < to; at++) {
      const record = records[at] ?? 0;
      const length = words[record + end] ?? 0;
      high[at] = word < length ? view.getInt32(4 * (record + word)) : 0;
      low[at] = word + 1 < length ? view.getInt32(4 * (record + word) + 4) : 0;
      longest = Math.max(longest, length);
    }
    const lowBits = varyingBits(low, from, to);
    const shift = Math.clz32(varyingBits(high, from, to));
    if (shift === 32) for (let at = from; at < to; at++) high[at] = low[at] ?? 0;
    else if (shift > 0)
      for (let at = from; at < to; at++) high[at] = ((high[at] ?? 0) << shift) | ((low[at] ?? 0) >>> (32 - shift));

    if (to - from <= FEW) sortByInsertion(lists, from, to);
    else sortByCounting(lists, spare, from, to);
    const next = shift === 32 || lowBits << shift === 0 ? word + 2 : word + 1;
    if (next < longest) findTies(high, from, to, (start, stop) => pending.push(start, stop, next));
  }
}

function varyingBits(digits: Uint32Array, from: number, to: number): number {
  const first = digits[from] ?? 0;
  let varying = 0;
  for (let at = from + 1; at < to; at++) varying |= (digits[at] ?? 0) ^ first;
  return varying;
}

function findTies(digits: Uint32Array, from: number, to: number, onTie: (start: number, end: number) => void): void {
  for (let start = from, at = from + 1; at <= to; at++) {
    if (at < to && digits[at] === digits[start]) continue;
    if (at - start > 1) onTie(start, at);
    start = at;
  }
}

function sortByInsertion({ records, digits }: Lists, from: number, to: number): void {
  for (let next = from + 1; next < to; next++) {
    const digit = digits[next] ?? 0;
    const record = records[next] ?? 0;
    let at = next;
    for (; at > from && (digits[at - 1] ?? 0) > digit; at--) {
      digits[at] = digits[at - 1] ?? 0;
      records[at] = records[at - 1] ?? 0;
    }
    digits[at] = digit;
    records[at] = record;
  }
}

/** A pass for each stretch of bits that vary, the lowest first. */
function sortByCounting(lists: Lists, spare: Lists, from: number, to: number): void {
  const varying = varyingBits(lists.digits, from, to);
  const bits = to - from < MANY ? 8 : 11;
  let [source, target] = [lists, spare];
  for (let shift = 0; shift < 32 && varying >>> shift !== 0; shift += bits) {
    while (((varying >>> shift) & 1) === 0) shift++;
    distribute(source, target, from, to, shift, (1 << bits) - 1);
    [source, target] = [target, source];
  }
  if (source === lists) return;
  lists.records.set(source.records.subarray(from, to), from);
  lists.digits.set(source.digits.subarray(from, to), from);
}

function distribute(
  { records, digits }: Lists,
  target: Lists,
  from: number,
  to: number,
  shift: number,
  mask: number,
): void {
  const { records: movedRecords, digits: movedDigits } = target;
  counts.fill(0, 0, mask + 1);
  for (let at = from; at < to; at++) {
    const bucket = ((digits[at] ?? 0) >>> shift) & mask;
    counts[bucket] = (counts[bucket] ?? 0) + 1;
  }
  for (let bucket = 0, start = from; bucket <= mask; bucket++) {
    const count = counts[bucket] ?? 0;
    counts[bucket] = start;
    start += count;
  }
  for (let at = from; at < to; at++) {
    const digit = digits[at] ?? 0;
    const bucket = (digit >>> shift) & mask;
    const place = counts[bucket] ?? 0;
    counts[bucket] = place + 1;
    movedDigits[place] = digit;
    movedRecords[place] = records[at] ?? 0;
  }
}
