// Two ways to make one row of each group. In both, rows come in `groupBy` order.

import { isExact, typeOf, type Columns, type ColumnType, type Value } from '../../model/values/column.ts';
import * as exact from '../../model/values/exact.ts';
import * as store from '../../model/values/store.ts';
import { Sorter } from '../flow/sorter.ts';
import { BATCH_ROWS } from '../rows/batch.ts';
import { keyOf, type MapKey } from '../rows/key-encoding.ts';
import { rowMaker, valuesTaker } from '../rows/row-shape.ts';
import { JobError, messageOf } from '../run/job-error.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { accumulatorStarter, type Accumulator, type AggregateFunction } from './accumulators.ts';
import { groupKeyReader, type SortedGroups } from './sorted-groups.ts';

interface AggregateSettings<In, Out> {
  readonly node: string;
  readonly input: Columns<In>;
  /** The `groupBy` columns, then one for each value. */
  readonly output: Columns<Out>;
  readonly groupBy: readonly string[];
  readonly values: readonly { readonly name: string; readonly function: AggregateFunction; readonly column?: string }[];
  readonly onGroup: RowHandler<Out>;
}

export interface Aggregate<In> {
  add(row: In): void;
  finish(stage: Stage): Promise<void>;
}

interface Group {
  readonly key: readonly Value[];
  readonly accumulators: readonly Accumulator[];
}

export function hashAggregate<In, Out>(subjob: Subjob, settings: AggregateSettings<In, Out>): Aggregate<In> {
  const { input, output, groupBy, onGroup } = settings;
  const key = keyOf<In>(input, groupBy);
  const { start, add, result } = groupFunctions(settings);
  const groups = new Map<MapKey, Group>();
  if (groupBy.length === 0) groups.set(key.identify([]), start([]));

  return {
    add(row) {
      const values = key.values(row);
      const identity = key.identify(values);
      let group = groups.get(identity);
      if (group === undefined) groups.set(identity, (group = start(values)));
      add(group, row);
    },
    async finish(stage) {
      const sorted = new Sorter(
        subjob,
        output,
        groupBy.map((column) => ({ column })),
      );
      for (const [identity, group] of groups) {
        subjob.position = 0;
        sorted.add(result(group));
        groups.delete(identity);
        if (groups.size % BATCH_ROWS === 0) await stage.pause();
      }
      await sorted.each(stage, onGroup);
    },
  };
}

export function sortedAggregate<In, Out>(
  subjob: Subjob,
  settings: AggregateSettings<In, Out> & SortedGroups,
): Aggregate<In> {
  const { input, output, groupBy, order, onGroup } = settings;
  const key = keyOf<In>(input, groupBy);
  const readKey = groupKeyReader<In>(settings, input);
  const { start, add, result } = groupFunctions(settings);
  const comesInOrder = order.every(
    (one, at) => one.column === groupBy[at] && one.order !== 'desc' && one.nulls !== 'last',
  );
  const resorted = comesInOrder
    ? undefined
    : new Sorter(
        subjob,
        output,
        groupBy.map((column) => ({ column })),
      );
  let group: Group | undefined;
  let groupKey = '';

  function endGroup(): void {
    if (group === undefined) return;
    const { position } = subjob;
    subjob.position = groupKey;
    if (resorted) resorted.add(result(group));
    else onGroup(result(group));
    subjob.position = position;
  }

  return {
    add(row) {
      const rowKey = readKey(row);
      if (group === undefined || rowKey !== groupKey) {
        endGroup();
        group = start(key.values(row));
        groupKey = rowKey;
      }
      add(group, row);
    },
    async finish(stage) {
      endGroup();
      await resorted?.each(stage, onGroup);
    },
  };
}

function groupFunctions<In, Out>({ node, input, output, groupBy, values }: AggregateSettings<In, Out>) {
  const sources = values.map(({ column }) => input.find(({ name }) => name === column));
  const types = sources.map((source): ColumnType => (source ? typeOf(source) : { kind: 'int' }));
  const starters = values.map((value, at) => accumulatorStarter(value.function, types[at] ?? { kind: 'int' }));
  const takeValues = valuesTaker<In>(sources.filter((source) => source !== undefined));
  /** Where each accumulator's value is among those taken. A count of rows has none. */
  const slots = sources.map((source, at) => (source ? sources.slice(0, at).filter(Boolean).length : -1));
  const resultTypes = output.slice(groupBy.length).map(typeOf);
  const makeRow = rowMaker(output);

  function resultOf(group: Group, accumulator: Accumulator, at: number): Value {
    try {
      const isCount = values[at]?.function.startsWith('count');
      return intoType(accumulator.result(), isCount || types[at]?.kind !== 'double', resultTypes[at]);
    } catch (error) {
      const which = group.key.map((value, index) => `, ${groupBy[index] ?? ''} = ${String(value)}`).join('');
      throw new JobError(`${values[at]?.name ?? ''}${which}: ${messageOf(error)}.`, { node });
    }
  }

  return {
    start: (key: readonly Value[]): Group => ({
      key: key.map(withoutNegativeZero),
      accumulators: starters.map((starter) => starter()),
    }),
    add: ({ accumulators }: Group, row: In): void => {
      const taken = takeValues(row);
      let at = 0;
      for (const accumulator of accumulators) {
        const slot = slots[at++] ?? -1;
        const value = slot < 0 ? true : taken[slot];
        if (value !== null && value !== undefined) accumulator.add(value);
      }
    },
    result: (group: Group): Out =>
      makeRow([...group.key, ...group.accumulators.map((one, at) => resultOf(group, one, at))]),
  };
}

/** The two zeros of a double are one key, so which came first must not show. */
const withoutNegativeZero = (value: Value) => (value === 0 ? 0 : value);

function intoType(value: Value, wasExact: boolean, type: ColumnType | undefined): Value {
  if (type === undefined || (typeof value !== 'number' && typeof value !== 'string')) return value;
  if (!isExact(type)) return type.kind === 'double' ? Number(value) : value;
  const number = wasExact ? value : exact.fromDouble(Number(value));
  return type.kind === 'decimal' ? store.decimal(number, type.precision, type.scale) : store.int(number);
}
