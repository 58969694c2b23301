import type { AnyRow, Value } from '../../model/values/column.ts';
import { keyOf, type MapKey } from '../rows/key-encoding.ts';
import type { ProbeLookup } from './probe-plan.ts';

export interface LoadedLookup {
  /** In load order. A null key matches nothing. */
  find(key: readonly Value[]): readonly AnyRow[];
  readonly repeated?: string;
}

/** Unlike a job's own lookup, it keeps every row of a key, so that a repeat can be shown and need not end the probe. */
export function loadLookup({ columns, keys, match }: ProbeLookup, rows: readonly AnyRow[]): LoadedLookup {
  const key = keyOf<AnyRow>(
    columns,
    keys.map(({ column }) => column),
  );
  const byKey = new Map<MapKey, AnyRow[]>();
  let repeated: string | undefined;
  for (const row of rows) {
    const values = key.values(row);
    if (values.includes(null)) continue;
    const identity = key.identify(values);
    const matches = byKey.get(identity) ?? [];
    byKey.set(identity, matches);
    if (matches.push(row) > 1 && match === 'unique') repeated ??= key.describe(row);
  }
  return { repeated, find: (values) => byKey.get(key.identify(values)) ?? [] };
}
