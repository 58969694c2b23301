// Finds declared columns among the names of a header.

import { showValue } from '../../model/values/row-error.ts';

export interface HeaderMatch {
  /** For each declared name, its field, or -1. */
  readonly fields: readonly number[];
  readonly missing: readonly string[];
  /** A declared name that more fields have equal claim to than there are columns for. */
  readonly repeated?: string;
}

export const loosely = (name: string) => name.trim().normalize().toLowerCase();

/** Closest first, so that `Name` and `name` can be two columns. */
const LIKENESSES = [(name: string) => name, (name: string) => name.trim(), loosely];

/** A name that is declared as often as the header has it takes those fields in order. */
export function matchHeader(declared: readonly string[], header: readonly string[]): HeaderMatch {
  const fields = declared.map(() => -1);
  const taken = new Set<number>();
  const columnsByName = placesByKey(declared, (name) => name);
  let repeated: string | undefined;
  for (const keyOf of LIKENESSES) {
    const fieldsByKey = placesByKey(header, keyOf);
    for (const [name, columns] of columnsByName) {
      if (columns.some((column) => fields[column] !== -1)) continue;
      const candidates = fieldsByKey.get(keyOf(name))?.filter((field) => !taken.has(field)) ?? [];
      if (candidates.length < columns.length) continue;
      if (candidates.length > columns.length) repeated ??= name;
      columns.forEach((column, at) => {
        fields[column] = candidates[at] ?? -1;
        taken.add(fields[column]);
      });
    }
  }
  return { fields, missing: declared.filter((_, column) => fields[column] === -1), repeated };
}

function placesByKey(names: readonly string[], keyOf: (name: string) => string): Map<string, number[]> {
  const places = new Map<string, number[]>();
  names.forEach((name, at) => {
    const key = keyOf(name);
    if (places.get(key)?.push(at) === undefined) places.set(key, [at]);
  });
  return places;
}

const NAMES_SHOWN = 20;

/** For a message. */
export function listed(names: readonly string[]): string {
  return names.slice(0, NAMES_SHOWN).map(showValue).join(', ') + (names.length > NAMES_SHOWN ? ', …' : '');
}
