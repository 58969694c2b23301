// Most aggregates have few groups. For those, comparing a row's key with a remembered one is several times faster than
// encoding and hashing it. A glance at the values picks a slot, and `===` decides.

import { typeOf, type Column, type Value } from '../../../model/values/column.ts';
import { cellSource, compile } from '../../rows/row-shape.ts';
import { detached } from '../../rows/text-slicer.ts';

const SLOT_BITS = 13;
/** With more groups, or more misses than this share of rows, it is not worth its time. */
const MOST_GROUPS = 1 << (SLOT_BITS - 1);
const MOST_MISSES = 1 / 2;
/** A few rows are not worth the memory. */
const TRIAL_ROWS = 4096;
const LONGEST_TEXT = 100;

function glance(value: Value): number {
  if (typeof value === 'number') return value | 0;
  if (typeof value !== 'string' || value === '') return value ? 1 : 0;
  const last = value.length - 1;
  const middle = value.charCodeAt(last >> 1) + 41 * value.charCodeAt(Math.max(last - 1, 0));
  return (last + 43 * value.charCodeAt(0) + 1847 * middle + (value.charCodeAt(last) << 18)) | 0;
}

/** `groupOf` finds or starts a row's group. The function that this gives does the same, for as long as no group moves. */
export function withRecentGroups<Row>(key: readonly Column[], groupOf: (row: Row) => number): (row: Row) => number {
  if (key.some((column) => typeOf(column).kind === 'bytes')) return groupOf;
  const width = key.length + 1;
  /** For each slot, a key's values and then its group. */
  let slots: (Value | undefined)[] = [];
  const count = { rows: 0, misses: 0, isOn: false };

  function miss(row: Row, at: number, values: Value[]): number {
    const group = groupOf(row);
    if (values.every((value) => typeof value !== 'string' || value.length <= LONGEST_TEXT))
      slots.splice(at, width, ...values.map(detached), group);
    if (++count.misses > MOST_GROUPS && (count.misses > MOST_MISSES * count.rows || group > MOST_GROUPS))
      count.isOn = false;
    return group;
  }
  function start(): void {
    slots = new Array<Value | undefined>(width << SLOT_BITS).fill(undefined);
    count.isOn = true;
    recall = compile(source, { slots, glance, miss });
  }

  const cells = key.map((column) => cellSource('row', column));
  const source = `(row) => {
    let hash = 0;
    ${cells.map((cell) => `hash = Math.imul(hash ^ (hash >>> 15) ^ glance(${cell}), 0x9e3779b1);`).join('\n')}
    const at = (hash >>> ${32 - SLOT_BITS}) * ${width}, group = slots[at + ${key.length}];
    return ${cells.map((cell, index) => `slots[at + ${index}] === ${cell} && `).join('')}group !== undefined
      ? group : miss(row, at, [${cells.join()}]);
  }`;
  let recall = groupOf;
  return (row) => {
    if (++count.rows === TRIAL_ROWS) start();
    return count.isOn ? recall(row) : groupOf(row);
  };
}
