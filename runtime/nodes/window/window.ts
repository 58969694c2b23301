import { MIB } from '../../../model/values/byte-units.ts';
import { typeOf, type Columns, type Value } from '../../../model/values/column.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { lookupLimit, type MemoryBudget } from '../../flow/memory-budget.ts';
import { linkOrderCheck, orderCheck } from '../../rows/order-check.ts';
import type { Position } from '../../rows/position.ts';
import { rowReshaper, valuesTaker, valueTaker } from '../../rows/row-shape.ts';
import type { RowHandler, Subjob } from '../../run/subjob.ts';
import { rowFailure } from '../row-failure.ts';
import type { SortedGroups } from '../sorted-groups.ts';
import { Ring } from './ring.ts';
import { windowFunction, type Standing, type WindowValue } from './window-functions.ts';

/** Its `order` has the keys, and then what orders the rows of a key. */
interface WindowSettings<In, Out> extends Omit<SortedGroups, 'trusted'> {
  readonly input: Columns<In>;
  /** Each is the value of that name, or else the input's column. */
  readonly output: Columns<Out>;
  readonly keys: readonly string[];
  readonly values: readonly WindowValue[];
  readonly onRow: RowHandler<Out>;
}

/** A row whose leads are still to come. */
interface Waiting<In> {
  readonly row: In;
  readonly position: Position;
  readonly results: Value[];
}

/** Gives each row in its turn, with its values. It is held back only for its leads. */
export function windowed<In extends object, Out>(
  subjob: Subjob,
  settings: WindowSettings<In, Out>,
): { add(row: In): void; finish(): void } {
  const { node, link, input, output, keys, order, values, onRow } = settings;
  const differs = linkOrderCheck<In>({ node, link, columns: input }, order);
  const startsKey = orderCheck<In>(input, keys);
  const standing: Standing = { number: 0, rank: 0, denseRank: 0 };
  const checkRoom = roomCheck(subjob.spillSpace.budget);
  const surroundings = { input, time: order[keys.length]?.column, standing, checkRoom };
  const functions = values.map((wanted) => {
    const result = typeOf(output.find(({ name }) => name === wanted.name) ?? { type: 'int' });
    return windowFunction(wanted, result, surroundings);
  });
  const made = values.map(({ name }) => name);
  const makeRow = rowReshaper<In, Out>(settings, made);

  const leads = values.flatMap(({ function: fn, column = '', offset = 1 }, at) =>
    fn === 'lead' ? [{ at, offset, valueOf: valueTaker<In>(column) }] : [],
  );
  const longestLead = Math.max(0, ...leads.map(({ offset }) => offset));
  const cellsOf = valuesTaker<In>(input);
  const waiting = new Ring<Waiting<In>>((held) =>
    checkRoom(held.flatMap((one) => [...cellsOf(one.row), ...one.results])),
  );

  function resultsOf(row: In): Value[] {
    const results: Value[] = [];
    try {
      for (const resultOf of functions) results.push(resultOf(row));
    } catch (thrown) {
      throw rowFailure(node, values[results.length]?.name ?? '', thrown, row);
    }
    return results;
  }

  function wait(row: In, results: Value[]): void {
    for (const { at, offset, valueOf } of leads) {
      const earlier = waiting.at(waiting.length - offset);
      if (earlier) earlier.results[at] = valueOf(row);
    }
    release(longestLead - 1);
    try {
      waiting.push({ row, position: subjob.position, results });
    } catch (thrown) {
      throw rowFailure(node, 'lead', thrown, row);
    }
  }

  /** Gives the oldest rows, until so many are left. */
  function release(left: number): void {
    const { position } = subjob;
    for (let oldest = waiting.at(0); oldest && waiting.length > left; oldest = waiting.at(0)) {
      waiting.dropOldest();
      subjob.position = oldest.position;
      onRow(makeRow(oldest.row, oldest.results));
    }
    subjob.position = position;
  }

  return {
    add(row) {
      const isTie = !differs(row);
      if (!isTie && startsKey(row)) {
        release(0);
        standing.number = standing.denseRank = 0;
      }
      standing.number++;
      if (!isTie) {
        standing.rank = standing.number;
        standing.denseRank++;
      }
      if (longestLead > 0) wait(row, resultsOf(row));
      else onRow(makeRow(row, resultsOf(row)));
    },
    finish: () => release(0),
  };
}

/** What a window holds is on the heap, which is smaller than the machine. */
const MOST_BYTES = 512 * MIB;

/** It is asked before room is made for as many again. */
function roomCheck(budget: MemoryBudget): (values: readonly Value[]) => void {
  const limit = Math.min(lookupLimit(budget), MOST_BYTES);
  const sizeOf = (value: Value) => 24 + (typeof value === 'string' || value instanceof Uint8Array ? value.length : 0);
  return (values) => {
    if (2 * values.reduce((sum: number, value) => sum + sizeOf(value), 0) <= limit) return;
    const advice = `Shorten the span or the offset${limit < MOST_BYTES ? ', or give a larger --memory' : ''}`;
    throw new RowError(`the rows that it must hold do not fit in ${Math.round(limit / MIB)} MB. ${advice}`);
  };
}
