// Follows the record path through a text of any size, and gathers the records at its end.

import { EACH, formatJsonPath, type JsonPathStep } from '../../model/values/json-path.ts';
import type { SourceCell, SourceRecord } from '../records/record.ts';
import type { ColumnPlan, Enclosing, Met } from './column-plan.ts';
import { PathTally } from './path-tally.ts';
import type { Found } from './picker.ts';
import { MAX_RECORD_BYTES, MAX_RECORD_MIB, NULL_START, OPEN_LIST, OPEN_OBJECT, opens, SyntaxFault } from './syntax.ts';
import type { TextWindow, Walk } from './text-window.ts';

export const BATCH_RECORDS = 4096;
const MOST_WAITING = 500_000;

const WAITED_TOO_LONG =
  'a column reads a value of an enclosing object, which has not come yet. Records wait for it, but at most ' +
  `${MOST_WAITING.toLocaleString('en')} or ${MAX_RECORD_MIB} MiB of them. Check the column's path, or put the value before the records`;

class JsonRecord implements SourceRecord, Met {
  cells: readonly SourceCell[] = [];

  constructor(
    readonly line: number,
    readonly found: Found,
    readonly key: string | number,
    readonly enclosing: readonly (Enclosing | undefined)[],
    readonly bytes: Buffer,
    readonly start: number,
    readonly end: number,
  ) {}

  text(): string {
    return this.bytes.toString('utf8', this.start, this.end);
  }
}

export class RecordWalk {
  /** Whoever drives the walk empties this. */
  readonly records: SourceRecord[] = [];
  readonly tally: PathTally;
  private enclosing: readonly (Enclosing | undefined)[] = [];
  /** How many keys of the open enclosing objects are wanted, and have not come. */
  private awaited = 0;
  private waiting: JsonRecord[] = [];
  private waitingSince = 0;
  /** The level whose members are the items that a pager counts. */
  private readonly itemLevel: number;

  /** With `spreadsLists`, a list at the end of the path holds the records, unless `*` led to it. */
  constructor(
    private readonly window: TextWindow,
    private readonly path: readonly JsonPathStep[],
    private readonly plan: ColumnPlan,
    private readonly spreadsLists: boolean,
  ) {
    this.tally = new PathTally(path, plan.enclosingKeys);
    this.itemLevel = path.indexOf(EACH);
  }

  /** Passes the value at the cursor, which `level` steps have led to. */
  *value(level: number, key: string | number): Walk {
    const { window, path, tally } = this;
    const first = yield* window.ahead();
    const step = path[level];
    if (step === undefined) {
      tally.matches++;
      if (first === OPEN_LIST && this.spreadsLists && path.at(-1) !== EACH) {
        yield* window.members(level, (index) => this.record(level + 1, index));
      } else if (first === NULL_START && typeof path.at(-1) === 'string') yield* window.skip(level);
      else yield* this.record(level, key) ?? [];
    } else if (step === EACH && opens(first)) {
      yield* window.members(level, (member) => {
        if (level === this.itemLevel) tally.items++;
        return level + 1 === path.length ? this.record(level + 1, member) : this.value(level + 1, member);
      });
      if (level + 1 === path.length) tally.matches++;
    } else if (step !== EACH && first === (typeof step === 'string' ? OPEN_OBJECT : OPEN_LIST)) {
      yield* this.enclosingValue(level, key, step);
    } else {
      if (first === NULL_START && level > 0) tally.matches += Number(step === EACH);
      else tally.miss(level, window.line, first);
      yield* window.skip(level);
    }
  }

  /** Reads a line's value as its record if that is all there is to do, and tells whether it did. */
  lineRecord(index: number): boolean {
    if (this.path.length > 0 || (this.spreadsLists && this.window.peek() === OPEN_LIST)) return false;
    const record = this.read(0, index);
    if (this.window.findValue()) return false;
    this.add(record);
    return true;
  }

  private *enclosingValue(level: number, key: string | number, step: string | number): Walk {
    const { window, tally } = this;
    const { line } = window;
    const wanted = this.plan.enclosing.get(level)?.children;
    const found: Found = [];
    const met = new Set<string | number>();
    const unmet = () => (wanted?.size ?? 0) - met.size + Number(met.has(step));
    this.enclosing = Object.assign([...this.enclosing], { [level]: { found, key } });
    this.awaited += unmet();
    let size = 0;
    yield* window.members(level, (member) => {
      size++;
      tally.seeKey(level, member);
      const picker = wanted?.get(member);
      if (member !== step && picker === undefined) return window.skip(level + 1);
      if (met.has(member))
        throw new SyntaxFault(`the key ${formatJsonPath([member])} is there twice, so it is unclear which counts`);
      met.add(member);
      return picker ? this.enclosingMember(() => picker.read(window, level + 1, found)) : this.value(level + 1, member);
    });
    if (size > 0 && !met.has(step)) tally.miss(level, line);
    this.arrive(unmet());
  }

  private *enclosingMember(read: () => void): Walk {
    yield* this.window.whole(() => (read(), true));
    this.arrive(1);
  }

  private arrive(keys: number): void {
    this.awaited -= keys;
    if (this.awaited > 0 || this.waiting.length === 0) return;
    for (const record of this.waiting) this.release(record);
    this.waiting = [];
  }

  /** Most records are at hand whole, and need no generator. */
  private record(depth: number, key: string | number): Walk | undefined {
    const read = () => this.read(depth, key);
    const record = this.records.length < BATCH_RECORDS ? this.window.attempt(read) : undefined;
    if (record === undefined) return this.laterRecord(read);
    this.add(record);
    return undefined;
  }

  private *laterRecord(read: () => JsonRecord): Walk {
    if (this.records.length >= BATCH_RECORDS) yield 'full';
    yield* this.window.ahead();
    this.add(yield* this.window.whole(read));
  }

  private read(depth: number, key: string | number): JsonRecord {
    const { window } = this;
    window.peek();
    const { line, at } = window;
    const found: Found = [];
    this.plan.record.read(window, depth, found);
    return new JsonRecord(line, found, key, this.enclosing, window.bytes, at, window.at);
  }

  private add(record: JsonRecord): void {
    if (this.itemLevel < 0) this.tally.items++;
    if (this.awaited === 0) this.release(record);
    else this.hold(record);
  }

  private hold(record: JsonRecord): void {
    if (this.waiting.push(record) === 1) this.waitingSince = this.window.offset;
    if (this.waiting.length > MOST_WAITING || this.window.offset - this.waitingSince > MAX_RECORD_BYTES) {
      throw new SyntaxFault(WAITED_TOO_LONG);
    }
  }

  private release(record: JsonRecord): void {
    record.cells = this.plan.cellsOf(record);
    this.records.push(record);
  }
}
