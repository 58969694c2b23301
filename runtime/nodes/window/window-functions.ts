// Makes a window's functions. Each is given every row of a key in turn, and says what that row gets.

import { typeOf, type Column, type ColumnType, type Present, type Value } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { asExact } from '../../rows/as-exact.ts';
import { valueTaker } from '../../rows/row-shape.ts';
import { valueOrder } from '../../rows/value-order.ts';
import { intoType } from '../aggregate/into-type.ts';
import { Ring } from './ring.ts';
import { Chosen, Total, type Entry, type Sliding } from './sliding.ts';
import { cutoffOf, type Mark, type SpanLength } from './span.ts';

type SlidingFunction = 'count' | 'sum' | 'avg' | 'min' | 'max' | 'first' | 'last';

export interface WindowValue {
  readonly name: string;
  readonly function: 'row-number' | 'rank' | 'dense-rank' | 'lag' | 'lead' | SlidingFunction;
  readonly column?: string;
  readonly offset?: number;
  readonly span?: SpanLength;
  readonly take?: string;
  readonly ties?: 'first' | 'last';
}

/** Where the current row stands among those of its key. Each counts from 1. */
export interface Standing {
  number: number;
  rank: number;
  denseRank: number;
}

export interface Surroundings {
  readonly input: readonly Column[];
  /** The column that a span of time goes by. */
  readonly time?: string;
  readonly standing: Readonly<Standing>;
  /** Throws if the values are too many to hold. */
  checkRoom(values: readonly Value[]): void;
}

export type WindowFunction = (row: object) => Value;

export function windowFunction(wanted: WindowValue, result: ColumnType, surroundings: Surroundings): WindowFunction {
  const { standing } = surroundings;
  switch (wanted.function) {
    case 'row-number':
      return () => standing.number;
    case 'rank':
      return () => standing.rank;
    case 'dense-rank':
      return () => standing.denseRank;
    case 'lag':
      return lag(wanted, surroundings);
    // A later row fills it in.
    case 'lead':
      return () => null;
    default:
      return overSpan(wanted, slidingFor(wanted.function, wanted, result, surroundings), surroundings);
  }
}

function lag({ column = '', offset = 1 }: WindowValue, surroundings: Surroundings): WindowFunction {
  const valueOf = valueTaker<object>(column);
  const earlier = new Ring<Value>((values) => surroundings.checkRoom(values));
  return (row) => {
    if (surroundings.standing.number === 1) earlier.clear();
    const lagged = earlier.length === offset ? earlier.at(0) : undefined;
    if (lagged !== undefined) earlier.dropOldest();
    earlier.push(valueOf(row));
    return lagged ?? null;
  };
}

function overSpan({ column, take, span }: WindowValue, sliding: Sliding, surroundings: Surroundings): WindowFunction {
  const { standing, time = '' } = surroundings;
  const valueOf = column === undefined ? () => true : valueTaker<object>(column);
  const takenOf = take === undefined ? valueOf : valueTaker<object>(take);
  const cutoff = span && cutoffOf(span);
  const markOf = span?.unit === 'rows' ? () => standing.number : valueTaker<object>(time);

  function slide(row: object, mark: Mark | undefined): Value {
    const value = valueOf(row);
    if (value !== null) sliding.add(value, mark, takenOf(row));
    return sliding.result();
  }
  return (row) => {
    if (standing.number === 1) sliding.clear();
    if (cutoff === undefined) return slide(row, undefined);
    const mark = markOf(row);
    if (typeof mark === 'number' || typeof mark === 'string') {
      sliding.expire(cutoff(mark));
      return slide(row, mark);
    }
    // A row with no time has an empty span. Such rows come before or after all others of their key.
    sliding.clear();
    return sliding.result();
  };
}

function slidingFor(fn: SlidingFunction, wanted: WindowValue, result: ColumnType, surroundings: Surroundings): Sliding {
  const source = typeOf(surroundings.input.find(({ name }) => name === wanted.column) ?? { type: 'int' });
  const check = (entries: readonly Entry[]) =>
    surroundings.checkRoom(entries.flatMap((entry) => [entry.mark, entry.value, entry.result]));
  const isExact = source.kind !== 'double';
  const plus = (a: Present, b: Present) => (isExact ? exact.plus(asExact(a), asExact(b)) : Number(a) + Number(b));
  const mean = meanOf(source, result);

  function extreme(sign: 1 | -1): Chosen {
    const order = valueOrder(source.kind);
    const winsTie = wanted.ties === 'last';
    return new Chosen((later, earlier) => {
      const step = sign * order(later, earlier);
      return step > 0 || (step === 0 && winsTie);
    }, check);
  }
  return {
    count: () =>
      new Total(
        (any) => any,
        (_sum, count) => intoType(count, true, result),
        check,
      ),
    sum: () => new Total(plus, (sum) => intoType(sum, isExact, result), check),
    avg: () =>
      new Total(plus, (sum, count) => (sum === null ? null : intoType(mean(sum, count), isExact, result)), check),
    min: () => extreme(-1),
    max: () => extreme(1),
    first: () => new Chosen(() => false, check),
    last: () => new Chosen(() => true, check),
  }[fn]();
}

const UNITS_LIMIT = 1e15;

function meanOf(source: ColumnType, result: ColumnType): (sum: Present, count: number) => Present {
  if (source.kind === 'double') return (sum, count) => Number(sum) / count;
  const power = Number(`1e${source.kind === 'decimal' ? source.scale : 0}`);
  return (sum, count) => {
    // Dividing two whole numbers gives the nearest double at once, and exact division takes far longer.
    const units = Math.round(Number(sum) * power);
    const isQuick = result.kind === 'double' && Math.max(Math.abs(units), count * power) < UNITS_LIMIT;
    return isQuick ? units / (count * power) : exact.divide(asExact(sum), count);
  };
}
