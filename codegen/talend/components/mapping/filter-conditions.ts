// A line of tFilterRow's table, as a Java condition.

import type { Parameter } from '../../item/process.ts';
import type { JavaRow } from '../../java/scope.ts';
import { isDecimal, type JavaValue } from '../../java/values.ts';
import { isPrimitive, type JavaType, type TalendColumn } from '../../schema.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { columnNamed } from '../columns.ts';

export interface Condition {
  readonly java: string;
  /** What the reject's `errorMessage` says of it. */
  readonly failure: string;
  /** It can stand beside `&&` without parentheses. */
  readonly isConjunction?: boolean;
}

type Translate = (source: string) => JavaValue;

const PARSERS: Partial<Record<JavaType, string>> = {
  Byte: 'Byte.parseByte',
  Short: 'Short.parseShort',
  Integer: 'Integer.parseInt',
  Long: 'Long.parseLong',
  Float: 'Float.parseFloat',
  Double: 'Double.parseDouble',
};
const SUFFIXES: Partial<Record<JavaType, string>> = { Long: 'L', Float: 'f', Double: 'd' };
const NULL_GUARD = /^\$source == null ?\? false : /;

export function simpleCondition(line: Parameter['rows'][number], label: string, row: JavaRow, translate: Translate) {
  const { FUNCTION: template = '', OPERATOR: operator = '==', RVALUE: target = '' } = line;
  const column = columnNamed(row.columns, line.INPUT_COLUMN);
  const source = `${label}.${column.name}`;
  if (!/^([=!<>]=|[<>])$/.test(operator) || !/^$|\$source/.test(template)) {
    throw new Unconvertible(
      `Its condition on \`${column.name}\` is in a form that Talend no longer uses. Open and save the job there.`,
    );
  }
  const filled = (form: string, name: string) =>
    form.replace(/\$(source|target|operator)/g, (mark) =>
      mark === '$source' ? name : mark === '$target' ? target : operator,
    );
  const failing = (java: string, form: string): Condition => ({ java, failure: `${filled(form, column.name)} failed` });

  if (template !== '') {
    const java = filled(
      template.replace(NULL_GUARD, () => '$source != null && '),
      source,
    );
    return failing(java, template.slice(template.indexOf(':') + 1));
  }
  if (isPrimitive(column) || target === 'null')
    return failing(`${source} ${operator} ${target}`, '$source$operator$target');
  const java = comparison(source, column, operator, target, translate);
  return { ...failing(java, '$source.compareTo($target) $operator 0'), isConjunction: true };
}

/** Null fails every operator. A number is compared with the target's text, read as the column's type. */
function comparison(source: string, column: TalendColumn, operator: string, target: string, translate: Translate) {
  const { type, constant, mayBeNull } = translate(target);
  const guarded = (test: string) => `${source} != null && ${test}`;
  const parser = PARSERS[column.type];
  if (parser) {
    const digits = column.type === 'Float' || column.type === 'Double' ? /^-?\d+(\.\d+)?$/ : /^-?(0|[1-9]\d{0,8})$/;
    const isWritten = digits.test(String(constant)) && (type === 'String' || target.trim() === String(constant));
    if (isWritten) return guarded(`${source} ${operator} ${String(constant)}${SUFFIXES[column.type] ?? ''}`);
    const isAlike = type === column.type && !mayBeNull;
    return guarded(
      isAlike && /^[<>]/.test(operator)
        ? `${source} ${operator} (${target})`
        : `${source} ${operator} ${parser}(String.valueOf(${target}))`,
    );
  }
  if (column.type === 'String' && type === 'String' && !mayBeNull && !/^[<>]/.test(operator)) {
    return operator === '==' ? `(${target}).equals(${source})` : guarded(`!${source}.equals(${target})`);
  }
  const isValue = column.type === 'Character' ? !mayBeNull : column.type === 'Boolean' && !/^[<>]/.test(operator);
  if (isValue) return guarded(`(${column.type === 'Boolean' ? 'boolean' : 'char'}) ${source} ${operator} (${target})`);
  const other = isDecimal(column) && !isDecimal({ type }) ? `new BigDecimal(String.valueOf(${target}))` : target;
  return guarded(`${source}.compareTo(${other}) ${operator} 0`);
}
