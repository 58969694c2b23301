// Where each declared column is, and what to say of one that is not there.

import { nameInSource, type Column } from '../../model/values/column.ts';
import { formatJsonPath, placeOf, type JsonPlace, type JsonPathStep } from '../../model/values/json-path.ts';
import { fileError, type NamedFile } from '../files/file-error.ts';
import type { FaultyCell, SourceCell } from '../records/record.ts';
import { Cursor } from './cursor.ts';
import { Picker, type Found } from './picker.ts';
import { Shape } from './shape.ts';
import { suggestion } from './suggestion.ts';
import { OPEN_OBJECT } from './syntax.ts';

/** A record as it was met. */
export interface Met {
  readonly found: Found;
  readonly key: string | number;
  /** By level. */
  readonly enclosing: readonly (Enclosing | undefined)[];
  readonly bytes: Buffer;
  readonly start: number;
  readonly end: number;
}

/** An object around records. Its values may be found after them. */
export interface Enclosing {
  readonly found: Found;
  readonly key: string | number;
}

interface Slot {
  readonly column: Column;
  readonly from: string;
  /** Where it is unless the record has `from` as a key. Its value is then found in the slot `fallback`. */
  readonly place: JsonPlace | undefined;
  readonly fallback: number;
  wasFound: boolean;
  absence?: FaultyCell;
}

/** Suggestions come from the start of the input. */
const OBSERVED_BYTES = 64 * 1024;

export class ColumnPlan {
  readonly record = new Picker();
  /** By level. */
  readonly enclosing = new Map<number, Picker>();
  /** The keys met in enclosing objects, by level. */
  readonly enclosingKeys: Set<string>[];
  /** Whether any column is found by a key of the record, so that a list cannot be one. */
  readonly needsObjects: boolean;
  private readonly slots: readonly Slot[];
  private readonly shape = new Shape();
  private records = 0;

  constructor(
    file: NamedFile,
    columns: readonly Column[],
    private readonly path: readonly JsonPathStep[],
  ) {
    this.enclosingKeys = path.map(() => new Set());
    this.slots = columns.map((column, slot) => {
      const from = nameInSource(column);
      const place = placeOf(from, path);
      if (typeof place === 'string') throw fileError(file, `cannot be read: the path \`${from}\` ${place}.`);
      const wanted = { asJson: column.type === 'json', isNullable: column.nullable === true };
      const fallback = columns.length + slot;
      const isKey = place === undefined || isOwnKey(place, from);
      this.record.add([from], { ...wanted, slot, isOptional: !isKey });
      if (isKey) return { column, from, place: undefined, fallback, wasFound: false };
      if (place.steps !== 'key') this.pickerAt(place.level).add(place.steps, { ...wanted, slot: fallback });
      return { column, from, place, fallback, wasFound: false };
    });
    this.needsObjects = this.slots.some(
      ({ place }) =>
        !place || (place.level === undefined && place.steps !== 'key' && typeof place.steps[0] === 'string'),
    );
  }

  /** To be asked once the enclosing objects' values are known. */
  cellsOf(met: Met): SourceCell[] {
    this.records++;
    return this.slots.map((slot, at) => {
      let cell = met.found[at];
      if (slot.place !== undefined && (cell === undefined || met.bytes[met.start] !== OPEN_OBJECT))
        cell = placed(met, slot, slot.place);
      if (cell === undefined) return this.absent(met, slot);
      slot.wasFound = true;
      return cell;
    });
  }

  /** A note for each column that was null in all rows only because no record has it. */
  neverFound(): string[] {
    const missed = this.slots.filter(({ wasFound, column }) => !wasFound && column.nullable && this.records > 0);
    return missed.map(
      (slot) => `no record has \`${slot.from}\`, so that column is null in every row. ${this.suggest(slot)}`,
    );
  }

  private absent({ bytes, start, end }: Met, slot: Slot): SourceCell {
    if (!slot.wasFound && this.shape.bytes < OBSERVED_BYTES && end - start < 16 * OBSERVED_BYTES) {
      this.shape.observe(new Cursor(bytes.subarray(start, end)));
    }
    if (slot.column.nullable) return null;
    const reason = `the record has no \`${slot.from}\`, and the column is not nullable`;
    if (slot.wasFound) return { kind: 'fault', text: '', reason };
    return (slot.absence ??= { kind: 'fault', text: '', reason: `${reason}. ${this.suggest(slot)}` });
  }

  private suggest({ from, place }: Slot): string {
    const own = this.shape.paths().map(formatJsonPath);
    const outer = this.enclosingKeys.flatMap((keys, level) => {
      const ups = '../'.repeat(this.path.slice(level).filter((step) => typeof step === 'string').length);
      const beside = [...keys].filter((key) => key !== this.path[level]);
      return beside.map((key) =>
        from.startsWith('$') ? `$.${formatJsonPath([...this.path.slice(0, level), key])}` : ups + formatJsonPath([key]),
      );
    });
    const read = new Set(this.slots.filter(({ wasFound }) => wasFound).map((slot) => slot.from));
    const known = place?.level === undefined ? [...own, ...outer] : outer;
    const unread = known.filter((path) => !read.has(path));
    return suggestion(from, unread.length > 0 ? unread : known);
  }

  private pickerAt(level: number | undefined): Picker {
    if (level === undefined) return this.record;
    const picker = this.enclosing.get(level) ?? new Picker();
    this.enclosing.set(level, picker);
    return picker;
  }
}

const isOwnKey = ({ level, steps }: JsonPlace, from: string) =>
  level === undefined && steps.length === 1 && steps[0] === from;

function placed(met: Met, { fallback, column }: Slot, { level, steps }: JsonPlace): SourceCell | undefined {
  const holder = level === undefined ? met : met.enclosing[level];
  if (holder === undefined || steps !== 'key') return holder?.found[fallback];
  if (column.type === 'json') return { kind: 'json', text: JSON.stringify(holder.key) };
  return typeof holder.key === 'string' ? holder.key : { kind: 'number', text: String(holder.key) };
}
