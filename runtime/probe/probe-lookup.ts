import type { AnyRow, Value } from '../../model/values/column.ts';
import { spanRules, type AsOf } from '../nodes/lookup/lookup-spans.ts';
import { keyOf, type MapKey } from '../rows/key-encoding.ts';
import type { ProbeLookup } from './probe-plan.ts';

export interface LoadedLookup {
  /** In load order. With `asOf`, the moment follows the key. */
  find(key: readonly Value[]): readonly AnyRow[];
  readonly repeated?: string;
}

/** Unlike a job's own lookup, it keeps every row of a key, so that a repeat can be shown and need not end the probe. */
export function loadLookup(lookup: ProbeLookup, rows: readonly AnyRow[]): LoadedLookup {
  const { columns, keys, match, asOf } = lookup;
  const key = keyOf<AnyRow>(
    columns,
    keys.map(({ column }) => column),
  );
  const byKey = new Map<MapKey, AnyRow[]>();
  let repeated: string | undefined;
  for (const row of rows) {
    const values = key.values(row);
    if (!lookup.nullsMatch && values.includes(null)) continue;
    const identity = key.identify(values);
    const matches = byKey.get(identity) ?? [];
    byKey.set(identity, matches);
    if (matches.push(row) > 1 && match === 'unique') repeated ??= key.describe(row);
  }
  const find = (values: readonly Value[]) => byKey.get(key.identify(values)) ?? [];
  return asOf ? withSpans(lookup, asOf, byKey.values(), find) : { repeated, find };
}

function withSpans(
  { columns, keys, match }: ProbeLookup,
  asOf: AsOf,
  groups: Iterable<readonly AnyRow[]>,
  findByKey: LoadedLookup['find'],
): LoadedLookup {
  const rules = spanRules<AnyRow>(columns, asOf);
  const spansOf = (rows: readonly AnyRow[]) =>
    rows.flatMap((row) => {
      const span = rules.spanOf(row);
      return span ? [{ ...span, row }] : [];
    });
  const inOrder = (rows: readonly AnyRow[]) => spansOf(rows).sort((a, b) => rules.order(a.start, b.start));
  const [clash] = match === 'unique' ? [...groups].flatMap((rows) => rules.firstClash(inOrder(rows)) ?? []) : [];
  const naming = keyOf<AnyRow>(columns, [...keys.map(({ column }) => column), asOf.column]);

  return {
    repeated: clash && naming.describe(clash.row),
    find(values) {
      const moment = rules.momentOf(values.at(-1) ?? null);
      if (moment === null || Number.isNaN(moment)) return [];
      const begun = spansOf(findByKey(values.slice(0, -1))).filter(({ start }) => rules.order(start, moment) <= 0);
      const latest = begun.reduce<Value>((most, { start }) => (rules.order(start, most) > 0 ? start : most), null);
      return begun
        .filter(({ start, end }) => (rules.hasEnds ? rules.lastsTo(end, moment) : rules.order(start, latest) === 0))
        .map(({ row }) => row);
    },
  };
}
