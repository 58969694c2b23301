// A pivot is an aggregate over wide rows, in each of which only one of the declared columns has a value.

import { typeOf, type AnyRow, type Column, type Value } from '../../../model/values/column.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { parseValue } from '../../../model/values/text-form.ts';
import { keyOf } from '../../rows/key-encoding.ts';
import { rowReshaper, valuesTaker } from '../../rows/row-shape.ts';
import { JobError } from '../../run/job-error.ts';
import type { Subjob } from '../../run/subjob.ts';
import type { Aggregate } from '../aggregate/groups.ts';
import { hashAggregate } from '../aggregate/hash-aggregate.ts';
import { columnIn, refuseRow, type Reshaping } from './reshaping.ts';

interface Pivoting {
  readonly groupBy: readonly string[];
  /** The column whose value chooses one of `columns`. */
  readonly on: string;
  readonly columns: readonly { readonly name: string; readonly from?: string }[];
  /** Without one, rows are counted. */
  readonly column?: string;
  readonly function?: 'only' | 'count' | 'count-distinct' | 'sum' | 'avg' | 'min' | 'max' | 'first' | 'last';
  readonly otherColumn?: string;
  readonly ifOther?: 'error' | 'drop';
  readonly pool?: string;
}

export function pivot<In extends object, Out>(subjob: Subjob, settings: Reshaping<In, Out> & Pivoting): Aggregate<In> {
  const { input, groupBy, columns, column, otherColumn, ifOther } = settings;
  const on = columnIn(input, settings.on);
  const source = column === undefined ? undefined : columnIn(input, column);
  const places = new Map<Value, number>(columns.map(({ name, from = name }, at) => [parseValue(from, typeOf(on)), at]));
  const otherPlace = otherColumn === undefined ? undefined : columns.length;
  const made = [...columns.map(({ name }) => name), ...(otherColumn === undefined ? [] : [otherColumn])];
  const wide = [
    ...groupBy.map((name) => columnIn(input, name)),
    ...made.map((name) => ({ name, type: source?.type ?? 'int', nullable: true })),
  ];
  const [take, widen] = [valuesTaker<In>([on, source ?? on]), rowReshaper<In, AnyRow>({ input, output: wide }, made)];
  const groups = aggregateOf(subjob, settings, wide, made);
  const cells = made.map((): Value => null);

  return {
    add(row) {
      const [choice = null, value = null] = take(row);
      const place = places.get(choice) ?? otherPlace;
      if (place !== undefined) {
        cells[place] = source ? value : 1;
        groups.add(widen(row, cells));
        cells[place] = null;
      } else if (ifOther !== 'drop') {
        const advice = 'Add it to "columns", or set "otherColumn" or "ifOther"';
        refuseRow(
          subjob,
          settings,
          row,
          `column ${on.name}`,
          new RowError(`${showValue(choice)} has no column. ${advice}`),
        );
      }
    },
    finish: (stage) => groups.finish(stage),
  };
}

function aggregateOf<In, Out>(
  subjob: Subjob,
  { node, output, groupBy, function: fn = 'only', pool, onRow = () => undefined }: Reshaping<In, Out> & Pivoting,
  wide: readonly Column[],
  made: readonly string[],
): Aggregate<AnyRow> {
  const shared = { node, input: wide, groupBy, pool };
  // The least of one value is that value, and needs no order of rows.
  const values = made.map((name) => ({ name, column: name, function: fn === 'only' ? 'min' : fn }) as const);
  if (fn !== 'only') return hashAggregate<AnyRow, Out>(subjob, { ...shared, output, values, onGroup: onRow });

  // Longer than any other name, so that it is none of them.
  const prefix = '#'.repeat(Math.max(...wide.map(({ name }) => name.length)));
  const counts = made.map((name) => ({ name: prefix + name, type: 'int', column: name, function: 'count' }) as const);
  const counted = [...output, ...counts];
  const countsOf = valuesTaker<AnyRow>(counts);
  const narrow = rowReshaper<AnyRow, Out>({ input: counted, output }, []);

  function onGroup(group: AnyRow): void {
    const found = countsOf(group);
    const at = found.findIndex((count) => Number(count) > 1);
    if (at >= 0) {
      const key = keyOf<AnyRow>(wide, groupBy).describe(group);
      const cause = `${Number(found[at])} rows have a value for it. Choose a "function", or group by more columns`;
      throw new JobError(`${made[at] ?? ''}${key && `, ${key}`}: ${cause}.`, { node });
    }
    onRow(narrow(group, []));
  }
  return hashAggregate<AnyRow, AnyRow>(subjob, { ...shared, output: counted, values: [...values, ...counts], onGroup });
}
