// Makes rules of the checks on one column.

import { isNumberKind, typeOf, type Column, type Value } from '../../../model/values/column.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { parseValue } from '../../../model/values/text-form.ts';
import { countOf } from '../../library/characters.ts';
import { valueTaker } from '../../rows/row-shape.ts';
import { valueOrder } from '../../rows/value-order.ts';

/** Its constants have the form of the column's values. */
export interface ValueCheck {
  readonly column: string;
  readonly name?: string;
  readonly notNull?: boolean;
  readonly min?: Value;
  readonly max?: Value;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly pattern?: string;
  readonly oneOf?: readonly Value[];
  readonly readsAs?: string;
}

export interface Rule<Row> {
  readonly name: string;
  /** Says what is wrong with a row that breaks it. */
  readonly faultOf: (row: Row) => string | undefined;
}

/** `demand` follows "must". */
type Test = readonly [kind: string, passes: (value: Value) => boolean, demand: string];

const MOST_LISTED = 8;

export function valueRules<Row>(column: Column, check: ValueCheck): Rule<Row>[] {
  const { name } = column;
  const valueOf = valueTaker<Row>(name);
  const show = isNumberKind(typeOf(column).kind) ? String : showValue;
  const tests = testsOf(column, check, show);
  const fault = (value: Value, demand: string) => `${name} is ${show(value)}, but must ${demand}`;

  if (check.name === undefined) {
    return tests.map(([kind, passes, demand]) => ({
      name: `${name}.${kind}`,
      faultOf: (row) => (passes(valueOf(row)) ? undefined : fault(valueOf(row), demand)),
    }));
  }
  function faultOf(row: Row): string | undefined {
    const value = valueOf(row);
    if (tests.every(([, passes]) => passes(value))) return undefined;
    return fault(value, tests.flatMap(([, passes, demand]) => (passes(value) ? [] : [demand])).join(' and '));
  }
  return [{ name: check.name, faultOf }];
}

function testsOf(column: Column, check: ValueCheck, show: (value: Value) => string): Test[] {
  const { notNull, min, max, minLength, maxLength, pattern, oneOf, readsAs } = check;
  const order = valueOrder(typeOf(column).kind);
  const tests: Test[] = notNull ? [['notNull', (value) => value !== null, 'have a value']] : [];
  const add = (kind: string, passes: (value: Value) => boolean, demand: string) =>
    tests.push([kind, (value) => value === null || passes(value), demand]);
  const isInOrder = (low: Value, high: Value) => !Number.isNaN(low) && !Number.isNaN(high) && order(low, high) <= 0;

  if (min !== undefined) add('min', (value) => isInOrder(min, value), `be at least ${show(min)}`);
  if (max !== undefined) add('max', (value) => isInOrder(value, max), `be at most ${show(max)}`);
  if (minLength !== undefined) {
    add('minLength', (value) => countOf(String(value)) >= minLength, `have a length of at least ${minLength}`);
  }
  if (maxLength !== undefined) {
    add('maxLength', (value) => countOf(String(value)) <= maxLength, `have a length of at most ${maxLength}`);
  }
  if (pattern !== undefined) {
    const whole = new RegExp(`^(?:${pattern})$`, 'u');
    add('pattern', (value) => whole.test(String(value)), `match ${pattern}`);
  }
  if (oneOf !== undefined) {
    const allowed = new Set(oneOf);
    const listed = oneOf.length > MOST_LISTED ? `${oneOf.length} values` : oneOf.map(show).join(', ');
    add('oneOf', (value) => allowed.has(value), `be one of ${listed}`);
  }
  if (readsAs !== undefined) add('readsAs', readerTest(readsAs), `read as ${readsAs}`);
  return tests;
}

function readerTest(typeName: string): (value: Value) => boolean {
  const type = typeOf({ type: typeName });
  return (value) => {
    try {
      parseValue(String(value), type);
      return true;
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      return false;
    }
  };
}
