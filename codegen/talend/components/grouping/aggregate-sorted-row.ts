// tAggregateSortedRow has arithmetic of its own: all numbers but BigDecimals are added as doubles.

import { asText, converted, orElse } from '../../java/conversions.ts';
import { computed, isCastable, isDecimal, isNumeric, text, type JavaValue } from '../../java/values.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { Aggregation } from './aggregation.ts';
import { countedRows } from './declared-count.ts';
import {
  assignAll,
  beginsWithNull,
  count,
  distinctCount,
  end,
  extreme,
  groupKeys,
  keepsNulls,
  list,
  throughText,
  type Operation,
} from './operations.ts';
import { decimalTextAverage, decimalTextSum, doubleAverage, ofDoubles } from './totals.ts';
import { bracketed, orZero } from './values.ts';

export function tAggregateSortedRow(step: Step): void {
  const plan = new Aggregation(
    step,
    groupKeys(step).map(({ input }) => input),
    countedRows(step),
  );
  assignAll(step, plan, (operation) => {
    const { fn, input, output } = operation;
    const value = compute(operation);
    if (value) return value;
    throw new Unconvertible(
      `Its ${fn} of \`${input.name}\` has no equal for the types of that column and \`${output.name}\`.`,
    );
  });
  plan.finish('adjacent');
}

/** Of any other type, `min` and `max` stay at the group's first value. */
const hasOrder = ({ type, isObject }: TalendColumn) => !isObject && type !== 'List' && type !== 'byte[]';

function compute(operation: Operation): JavaValue | undefined {
  const { fn, input, output } = operation;
  switch (fn) {
    case 'count':
      // Talend assigns no count to a BigDecimal.
      return isDecimal(output) ? undefined : asOutput(count(operation), output);
    case 'distinct':
      return asOutput(distinctCount(operation), output);
    case 'sum':
      return isCastable(input) ? asOutput(sum(operation), output) : undefined;
    case 'avg':
      return isCastable(input) ? asOutput(average(operation), output) : undefined;
    case 'min':
    case 'max':
      return chosen(
        hasOrder(input) ? extreme(operation, fn) : end({ ...operation, ignoresNull: false }, 'first'),
        operation,
      );
    case 'first':
    case 'last':
      return chosen(end(operation, fn), operation);
    case 'list':
      return output.type === 'String' ? commaList(operation) : undefined;
    case 'list_object':
      return /^(String|List)$/.test(output.type)
        ? { ...bracketed(list(operation, ', ')), type: output.type }
        : undefined;
    default:
      throw new Unconvertible(`Its function \`${fn}\` has no equal here.`);
  }
}

function asOutput(number: JavaValue, output: TalendColumn): JavaValue | undefined {
  const { type } = output;
  if (type === 'String') return asText(number);
  if (!isCastable(output)) return undefined;
  return converted(isDecimal(number) && !isDecimal(output) ? converted(number, 'Double') : number, type);
}

function chosen(value: JavaValue, { input, output }: Operation): JavaValue {
  const isCast = isNumeric(input) && isNumeric(output);
  return isCast ? converted(value, output.type) : throughText(value, input, output);
}

function sum(operation: Operation): JavaValue {
  const { plan, value, input } = operation;
  if (!isDecimal(input)) return orZero(ofDoubles(plan, 'sum', value));
  if (input.type === 'BigDecimal') return orZero(plan.gather({ function: 'sum' }, value, 'BigDecimal'));
  const zero = value.mayBeNull ? `${beginsWithNull(operation)} ? "0.0" : "0"` : '"0"';
  return orElse(decimalTextSum(plan, value, zero), text('0.0', 'DecimalText'));
}

function average(operation: Operation): JavaValue {
  const { plan, value, input, output } = operation;
  if (!isDecimal(input) && !isDecimal(output)) return doubleAverage(plan, value, keepsNulls(operation));
  const total = isDecimal(input) ? decimalTextSum(plan, value, '"0"') : converted(sum(operation), 'DecimalText');
  const quotient = decimalTextAverage(total, count(operation), output, value.mayBeNull ? '0.0' : undefined);
  return isDecimal(output) ? quotient : converted(quotient, 'Double');
}

/** Every value but that of the group's first row has a comma before it, even where that row's null is ignored. */
function commaList(operation: Operation): JavaValue {
  const { code, mayBeNull } = list(operation, ',');
  if (!mayBeNull) return computed(code, 'String');
  return computed(`${code} === null ? "" : ${beginsWithNull(operation)} ? "," + ${code} : ${code}`, 'String');
}
