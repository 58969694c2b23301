// Sums and averages, in the kinds of arithmetic that Talend uses.

import { literal } from '../../../../components-lib/code.ts';
import { converted, textOrNull } from '../../java/conversions.ts';
import { binary } from '../../java/typescript.ts';
import { called, computed, isFloat, isWhole, type JavaValue } from '../../java/values.ts';
import type { JavaType, TalendColumn } from '../../schema.ts';
import type { Aggregation } from './aggregation.ts';
import { orZero } from './values.ts';

/** For what no function of an aggregate computes: a group's values are listed, and `reduce` takes these arguments. */
export function folded(plan: Aggregation, value: JavaValue, reducing: string, type: JavaType): JavaValue {
  const items = plan.gather({ function: 'list' }, value, 'String');
  const [dot, otherwise] = items.mayBeNull ? ['?.', ' ?? null'] : ['.', ''];
  return computed(`${items.code}${dot}split(",").reduce(${reducing})${otherwise}`, type, items.mayBeNull);
}

/** Whole numbers are added as they are, since a double adds them exactly up to 2⁵³. */
function asTerm(value: JavaValue): JavaValue {
  return isWhole(value) ? value : converted(value, 'Double');
}

export function ofDoubles(plan: Aggregation, fn: 'sum' | 'avg', value: JavaValue): JavaValue {
  return plan.gather(
    { function: fn, type: fn === 'sum' && isWhole(value) ? 'double' : undefined },
    asTerm(value),
    'Double',
  );
}

/** 0 for no values. Nulls that are not ignored count in the divisor. */
export function doubleAverage(plan: Aggregation, value: JavaValue, countsNulls: boolean): JavaValue {
  if (!countsNulls) return orZero(ofDoubles(plan, 'avg', value));
  const sum = orZero(ofDoubles(plan, 'sum', value));
  return computed(binary(sum.code, '/', plan.gather({ function: 'count' }, undefined, 'Integer').code), 'Double');
}

/** A sum with as many decimals as the longest term, or as `zero`. With `isBinary`, a double has all its digits. */
export function decimalTextSum(plan: Aggregation, value: JavaValue, zero: string, isBinary = false): JavaValue {
  const ofDouble = () => (isBinary ? called('Java.decimalOfDouble', 'String', asTerm(value)) : textOrNull(value));
  const terms = isFloat(value) ? ofDouble() : value;
  return folded(plan, terms, `(sum, item) => Java.add(sum, item), ${zero}`, 'DecimalText');
}

/** The decimals to which an average of BigDecimals is rounded. */
export function averageDecimals({ precision = 0 }: TalendColumn): number {
  return precision === 0 ? 10 : precision;
}

/** Of a sum as text. `ifNone` is the average of no values, where a group may have none. */
export function decimalTextAverage(sum: JavaValue, count: JavaValue, output: TalendColumn, ifNone?: string): JavaValue {
  const quotient = `Java.divide(${orZero(sum).code}, String(${count.code}), "HALF_UP", ${averageDecimals(output)})`;
  return computed(
    ifNone === undefined ? quotient : `${count.code} === 0 ? ${literal(ifNone)} : ${quotient}`,
    'DecimalText',
  );
}
