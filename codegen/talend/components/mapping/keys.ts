// The keys of a lookup, as Java's `equals` compares them.

import { namesOf } from '../../../../model/column-types.ts';
import { asNumber, stored } from '../../java/column-values.ts';
import type { JavaRow } from '../../java/scope.ts';
import type { JavaValue } from '../../java/values.ts';
import { freeName } from '../../names.ts';
import { columnTypeOf, isPrimitive, type TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { valueIn } from '../columns.ts';
import { mapNode, plainCopies } from '../reshape.ts';
import { through, type Feed } from './feed.ts';
import type { Lookup } from './map-plan.ts';

export interface Key {
  readonly column: TalendColumn;
  readonly value: JavaValue;
}

interface Comparison {
  /** 1.2 equals 1.20. */
  readonly ignoresZeros: boolean;
  /** The tables that the keys read. */
  readonly above: readonly JavaRow[];
}

export function keyedLookup(step: Step, feed: Feed, keys: readonly Key[], how: Comparison) {
  if (!how.ignoresZeros) for (const key of keys) refuseUnknownScales(key, how.above);
  const taken = new Set(feed.columns.map(({ name }) => name));
  const planned = keys.map(({ column, value }) => {
    // A null key is a miss, and no error, even for a primitive.
    const code = stored(value, { ...column, nullable: true });
    if (column.type !== 'DecimalText' || !how.ignoresZeros) return { column: column.name, value: code };
    const name = freeName(`${column.name}_number`, taken);
    const type = columnTypeOf({ name, type: 'BigDecimal' });
    const added = { name, type, value: asNumber(valueIn(feed, column)).code };
    return { column: name, value: asNumber({ code, type: column.type, mayBeNull: value.mayBeNull }).code, added };
  });
  const added = planned.flatMap((key) => key.added ?? []);
  return {
    feed:
      added.length > 0
        ? through(step, feed, mapNode([...plainCopies(feed.name, namesOf(feed.columns)), ...added]), 'keys')
        : feed,
    keys: planned.map(({ column, value }) => ({ column, value })),
    nullsMatch: keys.some(({ column, value }) => value.mayBeNull && !isPrimitive(column)) || undefined,
  } satisfies Partial<Lookup>;
}

/** Our decimals do not know their last zeros. Two columns that declare the same number of decimals have the same. */
function refuseUnknownScales({ column, value }: Key, above: readonly JavaRow[]): void {
  const isAlike = (row: JavaRow) =>
    row.columns.some((one) => valueIn(row, one).code === value.code && one.precision === column.precision);
  if (column.type !== 'BigDecimal' || above.some(isAlike)) return;
  throw new Unconvertible(
    `Its key \`${column.name}\` tells 1.2 from 1.20. If that is not meant, have a tMap ignore trailing zeros.`,
  );
}
