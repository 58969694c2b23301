// tAggregateRow's sum, average and deviation, whose arithmetic depends on both the input's and the output's type.

import { literal } from '../../../../components-lib/code.ts';
import { converted, textOrNull, unlessNull } from '../../java/conversions.ts';
import { binary, tight } from '../../java/typescript.ts';
import { called, computed, isDecimal, isFloat, isWhole, type JavaValue } from '../../java/values.ts';
import { columnTypeOf, type JavaType } from '../../schema.ts';
import { orBlank } from '../columns.ts';
import { count, keepsNulls, type Operation } from './operations.ts';
import { averageDecimals, decimalTextAverage, decimalTextSum, doubleAverage, folded, ofDoubles } from './totals.ts';
import { orZero } from './values.ts';

export interface Arithmetic {
  readonly isFinancial: boolean;
  readonly checksOverflow: boolean;
  readonly checksUlp: boolean;
}

/** Beyond these, a decimal column has too few whole digits left. */
const MOST_DECIMALS = 18;

/** Each fails for a number that its type cannot hold. */
const RANGE_CHECKS: Partial<Record<JavaType, string>> = {
  Byte: 'Java.parseByte',
  Short: 'Java.parseShort',
  Integer: 'Java.parseInt',
};

export function sum(operation: Operation, arithmetic: Arithmetic): JavaValue {
  const { output } = operation;
  const total = addsDecimals(operation, arithmetic)
    ? decimalSum(operation, arithmetic)
    : machineSum(operation, arithmetic);
  const result = converted(total, output.type);
  return keepsNulls(operation) ? orZero(result) : orBlank(result, output);
}

export function average(operation: Operation, arithmetic: Arithmetic): JavaValue {
  const { plan, output } = operation;
  if (addsDecimals(operation, arithmetic) || output.type === 'Long')
    return converted(decimalAverage(operation, arithmetic), output.type);
  const term = termOf(operation);
  if (!arithmetic.checksUlp || isWhole(term))
    return converted(doubleAverage(plan, term, keepsNulls(operation)), output.type);
  const total = orZero(stepwiseSum(operation, 'Double', true));
  return converted(computed(binary(total.code, '/', `Math.max(${count(operation).code}, 1)`), 'Double'), output.type);
}

/** Talend's formula, so that the last digits are the same. Fewer than two values give NaN. */
export function deviation({ plan, value, output }: Operation): JavaValue {
  const term = converted(value, 'Double');
  const factor = tight(converted({ ...value, mayBeNull: false }, 'Double').code);
  const square = unlessNull(value, computed(`${factor} * ${factor}`, 'Double'));
  const sumOf = (one: JavaValue) => tight(orZero(ofDoubles(plan, 'sum', one)).code);
  const [total, squares] = [sumOf(term), sumOf(square)];
  const n = plan.gather({ function: 'count', type: 'double' }, term, 'Double').code;
  const root = `Math.sqrt((${n} * ${squares} - ${total} * ${total}) / ${n} / (${n} - 1))`;
  if (!isDecimal(output)) return converted(computed(root, 'Double'), output.type);
  const decimal = computed(`Number.isNaN(${root}) ? null : Java.decimalOfDouble(${root})`, 'DecimalText', true);
  return converted(decimal, output.type);
}

function addsDecimals({ input, output }: Operation, { isFinancial }: Arithmetic): boolean {
  return isDecimal(output) || (isFinancial && !isWhole(input) && !isWhole(output));
}

/** Without financial precision, a BigDecimal is made of all the binary digits of a double. */
function isBinary({ input, output }: Operation, { isFinancial }: Arithmetic): boolean {
  return isFloat(input) && isDecimal(output) && !isFinancial;
}

function needsText(operation: Operation, arithmetic: Arithmetic): boolean {
  return [operation.input.type, operation.output.type].includes('DecimalText') || isBinary(operation, arithmetic);
}

function textSum(operation: Operation, arithmetic: Arithmetic): JavaValue {
  const { plan, value, output } = operation;
  const zero = literal(output.precision ? `0.${'0'.repeat(output.precision)}` : '0');
  return decimalTextSum(plan, value, zero, isBinary(operation, arithmetic));
}

function decimalSum(operation: Operation, arithmetic: Arithmetic): JavaValue {
  const { plan, value, input, output } = operation;
  if (needsText(operation, arithmetic)) return textSum(operation, arithmetic);
  const type = columnTypeOf(output);
  const wanted = {
    function: 'sum',
    exact: isFloat(input),
    type: type === columnTypeOf(input) ? undefined : type,
  } as const;
  return plan.gather(wanted, value, isFloat(output) ? 'Double' : output.type);
}

function decimalAverage(operation: Operation, arithmetic: Arithmetic): JavaValue {
  const { plan, value, input, output } = operation;
  const decimals = averageDecimals(output);
  if (needsText(operation, arithmetic) || decimals > MOST_DECIMALS) {
    const divisor = count({ ...operation, ignoresNull: true });
    return decimalTextAverage(textSum(operation, arithmetic), divisor, output, value.mayBeNull ? '0' : undefined);
  }
  const wanted = { function: 'avg', exact: isFloat(input), type: `decimal(38,${decimals})` } as const;
  return orZero(plan.gather(wanted, value, 'BigDecimal'));
}

/** For a nullable Byte or Short, Talend narrows each term before it adds it. */
function termOf({ value, input, output }: Operation): JavaValue {
  const narrows = output.nullable && /^(Byte|Short)$/.test(output.type) && !isDecimal(input);
  return narrows ? converted(value, output.type) : value;
}

function machineSum(operation: Operation, { checksOverflow, checksUlp }: Arithmetic): JavaValue {
  const { plan, output } = operation;
  const term = termOf(operation);
  if (isWhole(term) && isWhole(output)) {
    const total = plan.gather({ function: 'sum' }, term, 'Long');
    const check = checksOverflow && RANGE_CHECKS[output.type];
    return check ? called(check, output.type, textOrNull(total)) : total;
  }
  const losesDigits = checksUlp && isFloat(output) && (output.type === 'Float' || !isWhole(term));
  const isPlain = output.type === 'Double' && !losesDigits;
  const total = isPlain ? ofDoubles(plan, 'sum', term) : stepwiseSum(operation, output.type, losesDigits);
  if (!checksOverflow || isWhole(output)) return total;
  // Only a finite number can be made exact.
  return called('Java.double', output.type, called('Numbers.exact', 'BigDecimal', total));
}

/** Java's `sum += item`, which rounds to the sum's type at each step. */
function stepwiseSum({ plan, value, input }: Operation, type: JavaType, checksUlp: boolean): JavaValue {
  const isSingle = type !== 'Double' && (input.type === 'Float' || isWhole(input));
  const widened = (one: JavaValue) => converted(isSingle ? converted(one, 'Float') : one, 'Double').code;
  const [total, item] = [computed('sum', type), computed('Number(item)', input.type === 'Float' ? 'Float' : 'Double')];
  const exactSum = computed(`${widened(total)} + ${widened(item)}`, 'Double');
  const next = converted(isSingle ? converted(exactSum, 'Float') : exactSum, type).code;
  const ulp = `2 ** (Math.floor(Math.log2(Math.abs(sum))) - ${type === 'Float' ? 23 : 52})`;
  const check = `if (Number(item) !== 0 && Math.abs(Number(item)) < ${ulp}) throw new Error(\`\${item} is too small to add to \${sum}\`);`;
  return folded(plan, value, `(sum, item) => ${checksUlp ? `{ ${check} return ${next}; }` : next}, 0`, type);
}
