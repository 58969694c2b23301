// Takes the values at some paths out of a JSON value, in one pass over it.

import { formatJsonPath } from '../../model/values/json-path.ts';
import { shortened } from '../../model/values/row-error.ts';
import type { SourceCell } from '../records/record.ts';
import type { Cursor } from './cursor.ts';
import {
  CLOSE_LIST,
  CLOSE_OBJECT,
  compact,
  nounOf,
  NULL_START,
  OPEN_LIST,
  OPEN_OBJECT,
  opens,
  QUOTE,
} from './syntax.ts';

/** By slot. Undefined where the path is absent. */
export type Found = (SourceCell | undefined)[];

export interface Wanted {
  readonly slot: number;
  /** The value is wanted as JSON text, whatever it is, unless it is a null and `isNullable`. */
  readonly asJson: boolean;
  readonly isNullable: boolean;
  /** It is also looked for elsewhere, so a value that cannot have it is no fault. */
  readonly isOptional?: boolean;
}

const REMEMBERED_KEYS = 4096;

/** One step of the wanted paths, with those that go on from it. */
export class Picker {
  readonly children = new Map<string | number, Picker>();
  private readonly here: Wanted[] = [];
  private readonly below: number[] = [];
  /** The keys of the object before, by position. Most records repeat them, which saves decoding each. */
  private readonly lastKeys: { key: string; child: Picker | undefined }[] = [];
  /** The `typeof` that its children's steps share, if they do. */
  private stepType = 'none';
  private isRequired = false;
  private visits = 0;
  /** Which visit of its parent last met it, and where its value was then. */
  private metIn = 0;
  private start = 0;
  private end = 0;

  constructor(private readonly path: readonly (string | number)[] = []) {}

  add(steps: readonly (string | number)[], wanted: Wanted): void {
    const [step, ...rest] = steps;
    this.isRequired ||= !wanted.isOptional;
    if (step === undefined) {
      this.here.push(wanted);
      return;
    }
    const child = this.children.get(step) ?? new Picker([...this.path, step]);
    this.children.set(step, child);
    this.stepType = this.below.length === 0 || this.stepType === typeof step ? typeof step : 'mixed';
    this.below.push(wanted.slot);
    child.add(rest, wanted);
  }

  /** Passes the value at the cursor. */
  read(cursor: Cursor, depth: number, found: Found): void {
    const first = cursor.peek();
    const start = cursor.at;
    if (this.below.length === 0) cursor.skipValue(depth);
    else this.readInside(cursor, first, depth, found);
    for (const wanted of this.here) found[wanted.slot] = cellOf(cursor, first, start, wanted);
    this.start = start;
    this.end = cursor.at;
  }

  private readInside(cursor: Cursor, first: number, depth: number, found: Found): void {
    const start = cursor.at;
    let hasMembers: boolean;
    if (first === OPEN_OBJECT) hasMembers = this.readObject(cursor, depth, found);
    else if (first === OPEN_LIST) hasMembers = this.readList(cursor, depth, found);
    else {
      cursor.skipValue(depth);
      hasMembers = first !== NULL_START && !(first === QUOTE && cursor.at === start + 2);
    }
    // Null, "", [] and {} all stand for "nothing here". Anything else in the wrong shape holds data that would be lost.
    const fitting = first === OPEN_OBJECT ? 'string' : first === OPEN_LIST ? 'number' : undefined;
    const isRecord = this.path.length === 0;
    if (!hasMembers && !isRecord) for (const slot of this.below) found[slot] = null;
    else if (this.stepType !== fitting) {
      for (const [step, child] of this.children) {
        if (typeof step === fitting || !child.isRequired) continue;
        const [subject, needed] = [
          isRecord ? 'the record' : formatJsonPath(this.path),
          typeof step === 'string' ? 'an object' : 'a list',
        ];
        child.spoil(cursor, start, found, `${subject} is ${nounOf(first)}, not ${needed}`);
      }
    }
  }

  private readObject(cursor: Cursor, depth: number, found: Found): boolean {
    const visit = ++this.visits;
    let position = 0;
    for (let more = cursor.enter(CLOSE_OBJECT, depth); more; more = cursor.next(CLOSE_OBJECT)) {
      const child = this.childAt(cursor, position++);
      cursor.skipColon();
      if (child === undefined) cursor.skipValue(depth + 1);
      else if (child.metIn === visit) child.readRepeat(cursor, depth + 1, found);
      else {
        child.metIn = visit;
        child.read(cursor, depth + 1, found);
      }
    }
    return position > 0;
  }

  private readList(cursor: Cursor, depth: number, found: Found): boolean {
    let index = 0;
    for (let more = cursor.enter(CLOSE_LIST, depth); more; more = cursor.next(CLOSE_LIST)) {
      const child = this.children.get(index++);
      if (child) child.read(cursor, depth + 1, found);
      else cursor.skipValue(depth + 1);
    }
    return index > 0;
  }

  /** Passes a key. */
  private childAt(cursor: Cursor, position: number): Picker | undefined {
    const start = cursor.skipKey();
    const last = this.lastKeys[position];
    if (last !== undefined && cursor.isPlain && spells(cursor, start, last.key)) return last.child;
    const key = cursor.stringFrom(start);
    const child = this.children.get(key);
    if (position < REMEMBERED_KEYS) this.lastKeys[position] = { key, child };
    return child;
  }

  /** Programs disagree on which of two values counts, so neither does. */
  private readRepeat(cursor: Cursor, depth: number, found: Found): void {
    cursor.peek();
    const start = cursor.at;
    cursor.skipValue(depth);
    if (cursor.bytes.compare(cursor.bytes, this.start, this.end, start, cursor.at) === 0) return;
    this.spoil(cursor, start, found, `the key ${formatJsonPath(this.path)} is there twice, with different values`);
  }

  private spoil({ bytes, at }: Cursor, start: number, found: Found, reason: string): void {
    const text = shortened(bytes.toString('utf8', start, Math.min(at, start + 400)));
    for (const slot of [...this.here.map((one) => one.slot), ...this.below])
      found[slot] = { kind: 'fault', text, reason };
  }
}

function spells({ bytes, at }: Cursor, start: number, key: string): boolean {
  if (at - start - 2 !== key.length) return false;
  for (let index = 0; index < key.length; index++) if (bytes[start + 1 + index] !== key.charCodeAt(index)) return false;
  return true;
}

/** The value just passed. */
function cellOf(cursor: Cursor, first: number, start: number, { asJson, isNullable }: Wanted): SourceCell {
  const { bytes, at } = cursor;
  if (first === NULL_START && (isNullable || !asJson)) return null;
  if (asJson || opens(first)) return { kind: 'json', text: compact(bytes.toString('utf8', start, at)) };
  if (first === QUOTE) return cursor.stringFrom(start);
  if (first === 0x74 || first === 0x66) return first === 0x74;
  const text = bytes.toString('latin1', start, at);
  // Only NaN and the infinities end in a letter.
  return (bytes[at - 1] ?? 0) > 0x39 ? Number(text) : { kind: 'number', text };
}
