// Finds declared columns in a file's schema, by name or by a path such as `address.city`.

import { distance } from 'fastest-levenshtein';
import { nameInSource, type Column } from '../../model/values/column.ts';
import { nearestName } from '../../model/values/nearest-name.ts';
import { showValue } from '../../model/values/row-error.ts';
import { loosely } from '../records/header-match.ts';
import type { RecordRequest } from '../records/record.ts';
import { FormatFault } from './format-fault.ts';
import { MOST_SCHEMA_DEPTH } from './limits.ts';

export interface FieldTree<Field> {
  readonly top: readonly Field[];
  /** The usual one first. */
  namesOf(field: Field): readonly string[];
  /** Undefined for what no path leads into: a plain value, a list or a map. */
  fieldsOf(field: Field): readonly Field[] | undefined;
}

export interface MissingColumns {
  /** With `null`, a nullable column that a file lacks is null in all its rows. */
  readonly missingColumns?: 'fail' | 'null';
}

const MOST_LISTED = 12;
const MOST_VISITS = 10_000;

const exactly = (name: string) => name;

export class FieldFinder<Field> {
  private readonly indexes = new Map<readonly Field[], Map<string, Field[]>>();
  private visits = 0;

  constructor(
    private readonly tree: FieldTree<Field>,
    private readonly keyOf = exactly,
  ) {}

  /** The fields from the top down, for up to two matches. A name with a dot in it wins over a path. */
  find(path: string): Field[][] {
    this.visits = 0;
    return this.findIn(this.tree.top, path, 0);
  }

  private findIn(fields: readonly Field[], path: string, depth: number): Field[][] {
    const index = this.indexOf(fields);
    const whole = index.get(this.keyOf(path));
    if (whole) return whole.slice(0, 2).map((field) => [field]);
    const found: Field[][] = [];
    for (let dot = path.indexOf('.'); dot >= 0 && depth < MOST_SCHEMA_DEPTH; dot = path.indexOf('.', dot + 1)) {
      for (const field of index.get(this.keyOf(path.slice(0, dot))) ?? []) {
        const inner = this.tree.fieldsOf(field);
        // Named types let a small schema have more paths than could ever be tried.
        if (inner === undefined || found.length > 1 || ++this.visits > MOST_VISITS) continue;
        found.push(...this.findIn(inner, path.slice(dot + 1), depth + 1).map((rest) => [field, ...rest]));
      }
    }
    return found;
  }

  private indexOf(fields: readonly Field[]): Map<string, Field[]> {
    const known = this.indexes.get(fields);
    if (known) return known;
    const index = new Map<string, Field[]>();
    for (const field of fields) {
      for (const key of new Set(this.tree.namesOf(field).map(this.keyOf))) {
        if (index.get(key)?.push(field) === undefined) index.set(key, [field]);
      }
    }
    this.indexes.set(fields, index);
    return index;
  }
}

/** For each column, its fields from the top down, or undefined if it is to be null. */
export function findColumns<Field>(
  tree: FieldTree<Field>,
  { columns, note }: Pick<RecordRequest, 'columns' | 'note'>,
  { missingColumns = 'fail' }: MissingColumns,
): (readonly Field[] | undefined)[] {
  const [exact, loose] = [new FieldFinder(tree), new FieldFinder(tree, loosely)];
  const declared = new Set(columns.map(nameInSource));
  return columns.map((column) => {
    const path = nameInSource(column);
    let found = exact.find(path);
    // `ID` must not stand in for a missing `id` when both are declared.
    if (found.length === 0) found = loose.find(path).filter((fields) => !declared.has(pathOf(tree, fields)));
    if (found.length > 1) {
      throw new FormatFault(
        `has several columns that ${showValue(path)} could mean. Name one exactly, or rename them.`,
      );
    }
    if (found[0] !== undefined) return found[0];
    if (missingColumns === 'fail' || !column.nullable) throw missing(tree, exact, column);
    note(`has no column ${showValue(path)}, which is read as null`);
    return undefined;
  });
}

function pathOf<Field>(tree: FieldTree<Field>, fields: readonly Field[]): string {
  return fields.map((field) => tree.namesOf(field)[0]).join('.');
}

function missing<Field>(tree: FieldTree<Field>, finder: FieldFinder<Field>, column: Column): FormatFault {
  const path = nameInSource(column);
  const start = `has no column ${showValue(path)}.`;
  let [prefix, fields] = ['', tree.top];
  for (const { index: dot } of path.matchAll(/\./g)) {
    const outer = finder.find(path.slice(0, dot))[0]?.at(-1);
    if (outer === undefined) continue;
    const inner = tree.fieldsOf(outer);
    if (inner === undefined) {
      return new FormatFault(`${start} No path leads into ${showValue(path.slice(0, dot))}. Read it whole, as json.`);
    }
    [prefix, fields] = [path.slice(0, dot + 1), inner];
  }
  const names = fields.map((field) => pathOf(tree, [field]));
  const nearest = nearestName(path.slice(prefix.length), names, distance);
  if (nearest !== undefined) return new FormatFault(`${start} Did you mean ${showValue(prefix + nearest)}?`);
  const shown = names.slice(0, MOST_LISTED).map((name) => showValue(prefix + name));
  if (names.length > MOST_LISTED) shown.push(`and ${names.length - MOST_LISTED} more`);
  const remedy = 'If only some files have it, make it nullable and set "missingColumns" to "null".';
  return new FormatFault(`${start} It has ${shown.join(', ') || 'none'}. ${remedy}`);
}
