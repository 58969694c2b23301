// What tSchemaComplianceCheck tests in each column, in its three modes.

import { asNumber } from '../../java/column-values.ts';
import { asCondition, asText } from '../../java/conversions.ts';
import type { JavaRow } from '../../java/scope.ts';
import { binary, tight } from '../../java/typescript.ts';
import { computed, isDecimal, type JavaValue } from '../../java/values.ts';
import { isPrimitive, type TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { valueIn } from '../columns.ts';

/** By the words of `errorMessage`. */
export const FAULT_CODES = {
  'empty or null': 4,
  'wrong type': 2,
  'Date format not defined': 2,
  'wrong DATE pattern or wrong DATE data': 2,
  'The TYPE of inputting data is error. (one of OBJECT, STRING, DATE)': 2,
  'exceed max length': 8,
  'precision Non-matches': 8,
  'invalid Length setting is unsuitable for Precision': 8,
} as const;

interface Fault {
  readonly message: keyof typeof FAULT_CODES;
  /** The code of a condition. */
  readonly when: string;
}

export interface ColumnChecks {
  readonly name: string;
  readonly faults: readonly Fault[];
  /** Its value, where text that is too long is cut and not rejected. */
  readonly cut?: JavaValue;
}

interface Rule {
  readonly type: string;
  readonly pattern?: string;
  readonly nullable: boolean;
  readonly emptyIsNull: boolean;
  /** Whether the text of a value is held against `length`. */
  readonly isMeasured: boolean;
  readonly length: number;
  /** Only where it is tested. */
  readonly precision?: number;
}

const outside = (bits: number) => (given: string) =>
  String.raw`!/^[+-]?\d+$/.test(${given}) || BigInt.asIntN(${bits}, BigInt(${given})) !== BigInt(${given})`;
const DIGITS = String.raw`(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?`;
const noDouble = (given: string) => `!/^[+-]?(NaN|Infinity|${DIGITS}[dDfF]?)$/.test(Java.trim(${given}))`;
const noDecimal = (given: string) => `!/^[+-]?${DIGITS}$/.test(${given})`;

/** The conditions under which text is not of a type. */
const MISFITS = new Map<string, (given: string) => string>([
  ['Boolean', (given) => `!["true", "false"].includes(${given})`],
  ['Character', (given) => `${given}.length !== 1`],
  ['Byte', outside(8)],
  ['Short', outside(16)],
  ['Integer', outside(32)],
  ['Long', outside(64)],
  ['Float', noDouble],
  ['Double', noDouble],
  ['BigDecimal', noDecimal],
  ['DecimalText', noDecimal],
]);

export function checksOf(step: Step, row: JavaRow): ColumnChecks[] {
  step.settings.ignore('CUSTOMER', 'EMPTY_IS_NULL', 'FAST_DATE_CHECK', 'STRICT_DATE_CHECK', 'IGNORE_TIMEZONE');
  const cuts = step.settings.flag('SUB_STRING');
  return row.columns.flatMap((column, at) => {
    const rule = ruleOf(step, column, at);
    return rule ? [columnChecks(step, row, column, rule, cuts)] : [];
  });
}

/** Columns and rules pair by their places. */
function ruleOf(step: Step, column: TalendColumn, at: number): Rule | undefined {
  const { settings } = step;
  const [usesOther, usesOwn] = [settings.flag('CHECK_ANOTHER'), settings.flag('CHECK_ALL', true)];
  const emptyIsNull =
    settings.flag('ALL_EMPTY_ARE_NULL', true) || settings.rowOf('EMPTY_NULL_TABLE', column.name)?.EMPTY_NULL === 'true';
  const wanted = step.columns(usesOther ? 'OTHER' : 'FLOW')[at];
  if (wanted === undefined) return undefined;
  const { type: actual } = usesOther ? wanted : column;
  const length = wanted.length ?? 0;
  const isMeasured = length > 0 && (actual === 'String' || actual === 'Integer');
  if (usesOther || usesOwn)
    return {
      ...wanted,
      emptyIsNull,
      isMeasured,
      length,
      precision: isDecimal({ type: actual }) ? wanted.precision : undefined,
    };

  const line = settings.table('CHECKCOLS')[at];
  if (line === undefined)
    throw new Unconvertible(`It has no rule for \`${column.name}\`. Open and save the job in Talend.`);
  return {
    type: (line.SELECTED_TYPE ?? 'String').replace('java.util.', ''),
    pattern: line.DATEPATTERN === '' ? undefined : line.DATEPATTERN,
    nullable: line.NULLABLE === 'true',
    emptyIsNull,
    isMeasured: isMeasured && line.MAX_LENGTH === 'true',
    length,
  };
}

function columnChecks(step: Step, row: JavaRow, column: TalendColumn, rule: Rule, cuts: boolean): ColumnChecks {
  const value = valueIn(row, column);
  const { code } = value;
  const [known, isText] = [{ ...value, mayBeNull: false }, column.type === 'String'];
  const ifKnown = (test: string) => (isPrimitive(column) ? test : binary(`${code} !== null`, '&&', test));
  const ifGiven = (test: string) =>
    ifKnown(rule.nullable && rule.emptyIsNull ? binary(`${code} !== ""`, '&&', test) : test);
  const faults: Fault[] = [];

  if (!rule.nullable && !isPrimitive(column))
    faults.push({ message: 'empty or null', when: rule.emptyIsNull && isText ? `!${code}` : `${code} === null` });
  if (rule.type === 'Date') faults.push(...dateFaults(step, known, column, rule, ifGiven));
  else if (isText && rule.type !== 'String' && rule.type !== 'Object') {
    const misfit = MISFITS.get(rule.type)?.(code);
    if (misfit === undefined)
      throw new Unconvertible(`It tests \`${column.name}\` for the type ${rule.type}, which text cannot be.`);
    faults.push({ message: 'wrong type', when: ifGiven(misfit) });
  }
  if (rule.isMeasured && !cuts)
    faults.push({
      message: 'exceed max length',
      when: ifKnown(`${tight(asText(known).code)}.length > ${rule.length}`),
    });
  if (rule.isMeasured && cuts && !isText)
    throw new Unconvertible(`It cuts \`${column.name}\` to its length, which works only for a String.`);
  if (rule.precision !== undefined) {
    const digits = isDecimal(column) ? `String(${asNumber(known).code})` : asText(known).code;
    const tooFine = String.raw`/\..{${rule.precision},}[^0]/.test(${digits})`;
    const room = rule.length - rule.precision;
    const tooLong = room < 0 ? '' : ` && /^-?0*[^-0.][^.]{${room}}/.test(${digits})`;
    faults.push(
      { message: 'precision Non-matches', when: ifKnown(tooFine) },
      { message: 'invalid Length setting is unsuitable for Precision', when: ifKnown(`!${tooFine}${tooLong}`) },
    );
  }
  const cut = rule.isMeasured && cuts ? computed(`Talend.left(${code}, ${rule.length})`, 'String', true) : undefined;
  return { name: column.name, faults, cut };
}

function dateFaults(
  step: Step,
  value: JavaValue,
  column: TalendColumn,
  { pattern }: Rule,
  ifGiven: (test: string) => string,
): Fault[] {
  const { settings } = step;
  const message = 'wrong DATE pattern or wrong DATE data';
  if (pattern === undefined) return [{ message: 'Date format not defined', when: 'true' }];
  if (column.type === 'Date') return pattern === column.pattern ? [] : [{ message, when: 'true' }];
  if (column.type !== 'String')
    return [{ message: 'The TYPE of inputting data is error. (one of OBJECT, STRING, DATE)', when: 'true' }];
  if (settings.flag('FAST_DATE_CHECK'))
    throw new Unconvertible('Its fastest date check lets some wrong dates pass. Switch that off in Talend.');
  const java = settings.flag('STRICT_DATE_CHECK')
    ? `!TalendDate.isDateStrict(given.${column.name}, ${pattern})`
    : `!TalendDate.isDate(given.${column.name}, ${pattern}, ${String(settings.flag('IGNORE_TIMEZONE'))})`;
  const test = step.java(java, { given: { name: '', columns: [column], read: () => value } });
  return [{ message, when: ifGiven(asCondition(test)) }];
}
