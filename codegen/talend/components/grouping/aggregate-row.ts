import { parsed } from '../../java/column-values.ts';
import { asText, converted, orElse } from '../../java/conversions.ts';
import { called, computed, isNumber, text, type JavaValue } from '../../java/values.ts';
import { isPrimitive, type TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { orBlank } from '../columns.ts';
import { Aggregation } from './aggregation.ts';
import { noteHashOrder } from './hash-order.ts';
import {
  assignAll,
  beginsWithNull,
  count,
  distinctCount,
  end,
  extreme,
  groupKeys,
  isSameType,
  list,
  type Operation,
} from './operations.ts';
import { average, deviation, sum, type Arithmetic } from './row-totals.ts';
import { bracketed } from './values.ts';

export function tAggregateRow(step: Step): void {
  const { settings } = step;
  const arithmetic = {
    isFinancial: settings.flag('USE_FINANCIAL_PRECISION', true),
    checksOverflow: settings.flag('CHECK_TYPE_OVERFLOW'),
    checksUlp: settings.flag('CHECK_ULP'),
  };
  const keys = groupKeys(step);
  const plan = new Aggregation(
    step,
    keys.map(({ input }) => input),
  );
  const computeIfFit = (operation: Operation) => {
    const { fn, input, output } = operation;
    if (fitsTypes(operation)) return compute(operation, arithmetic, step);
    step.note(`\`${output.name}\` stays empty, as in Talend, whose ${fn} of \`${input.name}\` does not fit its type.`);
    return undefined;
  };
  assignAll(step, plan, computeIfFit, keyAs);
  plan.finish('hash');
  noteHashOrder(
    step,
    keys.map(({ input, output = input }) => output.name),
  );
}

/** A key goes into another type by its text. That of null is `null`, which only a Date reads as null. */
function keyAs(key: JavaValue, from: TalendColumn, to: TalendColumn): JavaValue {
  if (isSameType(from, to)) return key;
  const written = asText(key);
  if (to.type !== 'Date') return parsed(written, to);
  return parsed({ ...called('Nulls.ifText', 'String', written, text('null')), mayBeNull: true }, to);
}

/** Talend warns of any other operation, and leaves it out. */
function fitsTypes({ fn, input, output }: Operation): boolean {
  const isSame = isSameType(input, output);
  if (/^(sum|avg|std_dev)$/.test(fn)) return isNumber(input) && isNumber(output);
  if (/^(count|distinct)$/.test(fn)) return isNumber(output);
  if (/^(min|max)$/.test(fn)) return isSame && !['List', 'byte[]', 'Boolean'].includes(input.type);
  if (/^(first|last)$/.test(fn)) return isSame;
  if (fn === 'list') return output.type === 'String' && !output.isObject;
  return fn !== 'list_object' || output.type === 'List';
}

function compute(operation: Operation, arithmetic: Arithmetic, step: Step): JavaValue {
  const { fn, output, ignoresNull } = operation;
  switch (fn) {
    case 'count':
      return converted(count(operation), output.type);
    case 'distinct':
      return converted(distinctCount(operation), output.type);
    case 'sum':
      return sum(operation, arithmetic);
    case 'avg':
      return average(operation, arithmetic);
    case 'std_dev':
      return deviation(operation);
    case 'min':
    case 'max':
      return rowExtreme(operation, fn);
    case 'first':
    case 'last':
      return ignoresNull ? orBlank(end(operation, fn), output) : end(operation, fn);
    case 'list':
      return orElse(list(operation, step.constant(step.settings.raw('LIST_DELIMITER', '","'))), text(''));
    case 'list_object':
      return bracketed(list(operation, ', '));
    default:
      throw new Unconvertible(`Its function \`${fn}\` has no equal here.`);
  }
}

/** A primitive starts at 0, and only the group's first row replaces that without a contest. */
function rowExtreme(operation: Operation, which: 'min' | 'max'): JavaValue {
  const { output } = operation;
  const found = extreme(operation, which);
  const result = orBlank(found, output);
  if (!found.mayBeNull || !isPrimitive(output) || !isNumber(output)) return result;
  return computed(`${beginsWithNull(operation)} ? Math.${which}(${result.code}, 0) : ${result.code}`, output.type);
}
