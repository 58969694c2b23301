// The types that the functions of aggregates and windows take and give.

import { wholeDigits } from '../../model/column-types.ts';
import { isExact, isNumberKind, MAX_PRECISION, typeOf, type Column } from '../../model/values/column.ts';

export const AGGREGATE_FUNCTIONS = [
  'count',
  'count-distinct',
  'sum',
  'avg',
  'min',
  'max',
  'first',
  'last',
  'list',
  'median',
  'stddev',
  'stddev-pop',
] as const;
type AggregateFunction = (typeof AGGREGATE_FUNCTIONS)[number];

/** Reports what is wrong with one key of a value. */
export type ValueFault = (key: string, message: string) => void;

const ON_NUMBERS: readonly AggregateFunction[] = ['sum', 'avg', 'median', 'stddev', 'stddev-pop'];

/** `wanted` is the type that the job asks for, if it does. */
export function resultType(
  fn: AggregateFunction,
  source: Column | undefined,
  wanted: string | undefined,
  fault: ValueFault,
): string {
  if (source === undefined && fn !== 'count') fault('column', `is missing: ${fn} needs a column.`);
  if (source && ON_NUMBERS.includes(fn) && !isNumberKind(typeOf(source).kind)) {
    fault('column', `names \`${source.name}\`, which is ${source.type}, but ${fn} needs a number.`);
  }
  const natural = source ? naturalType(fn, source) : 'int';
  const type = wanted ?? natural;
  if (type !== natural && ![type, natural].every((one) => isNumberKind(typeOf({ type: one }).kind))) {
    fault('type', `is ${type}, but ${fn} gives ${natural}. Convert it in a map.`);
  }
  return type;
}

function naturalType(fn: AggregateFunction, source: Column): string {
  if (fn === 'count' || fn === 'count-distinct') return 'int';
  if (fn === 'avg' || fn === 'stddev' || fn === 'stddev-pop') return 'double';
  if (fn === 'list') return 'string';
  const type = typeOf(source);
  if (fn === 'median' && isExact(type)) {
    // Half way between two values takes one more decimal.
    const scale = Math.min(MAX_PRECISION, (type.kind === 'decimal' ? type.scale : 0) + 1);
    return `decimal(${Math.min(MAX_PRECISION, wholeDigits(type) + scale)},${scale})`;
  }
  return fn === 'sum' && type.kind === 'decimal' ? `decimal(${MAX_PRECISION},${type.scale})` : source.type;
}
