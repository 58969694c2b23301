// The ready-made rules of `validate`, which each look at one column.

import { z } from 'zod';
import { columnNamed } from '../../model/column-types.ts';
import type { SettingPath } from '../../model/diagnostic.ts';
import { columnOf, columnType } from '../../model/setting-schemas.ts';
import { isExact, TYPE_KINDS, typeOf, type Column, type TypeKind, type Value } from '../../model/values/column.ts';
import * as exact from '../../model/values/exact.ts';
import { RowError, showValue } from '../../model/values/row-error.ts';
import { parseValue } from '../../model/values/text-form.ts';
import type { ValueCheck } from '../../runtime/nodes/warehouse/value-rules.ts';
import type { Surroundings } from '../component.ts';

/** With no constraint on either, zod would describe it by a list of types, which forms do not know. */
const constant = z.union([z.string().min(0), z.number()]);
const length = z.int().min(0).optional();

const ORDERED: readonly TypeKind[] = ['int', 'decimal', 'double', 'string', 'date', 'time', 'timestamp'];

/** For each check, the types of the columns that it suits. */
const SUITED = {
  notNull: TYPE_KINDS,
  min: ORDERED,
  max: ORDERED,
  minLength: ['string'],
  maxLength: ['string'],
  pattern: ['string'],
  oneOf: [...ORDERED, 'boolean'],
  readsAs: ['string'],
} satisfies Record<string, readonly TypeKind[]>;

const whenSuited = (check: keyof typeof SUITED) => ({ column: { kinds: SUITED[check] } });

export const valueCheck = z.strictObject({
  column: columnOf('in').describe('The column to check.'),
  name: z
    .string()
    .min(1)
    .optional()
    .meta({ description: 'Makes one rule of all that follows. Otherwise each is one, as qty.min.', unset: 'auto' }),
  notNull: z.boolean().optional().describe('Null passes every other check.'),
  min: constant.optional().meta({ description: 'The least value that passes.', when: whenSuited('min') }),
  max: constant.optional().meta({ description: 'The greatest value that passes.', when: whenSuited('max') }),
  minLength: length.meta({ description: 'The fewest characters that pass.', when: whenSuited('minLength') }),
  maxLength: length.meta({ description: 'The most characters that pass.', when: whenSuited('maxLength') }),
  pattern: z
    .string()
    .min(1)
    .optional()
    .meta({ description: 'A regular expression that the whole text matches.', when: whenSuited('pattern') }),
  oneOf: z
    .array(constant.meta({ title: 'Value' }))
    .min(1)
    .optional()
    .meta({ description: 'The values that pass.', when: whenSuited('oneOf') }),
  readsAs: columnType.optional().meta({
    description: 'The text is a value of this type, in its written form.',
    when: whenSuited('readsAs'),
    unset: 'any',
  }),
});

type Given = z.infer<typeof valueCheck>;

/** Gives the check with its constants in the form that the column's values have. */
export function resolveCheck(given: Given, path: SettingPath, surroundings: Surroundings): ValueCheck {
  const column = columnNamed(surroundings.input('in').columns, given.column);
  const fault = (at: SettingPath, message: string) => surroundings.fault([...path, ...at], message);
  const used = Object.entries<readonly TypeKind[]>(SUITED).filter(([key]) => key in given);
  if (used.length === 0) fault([], 'checks nothing. Give it notNull, min, max, a length, pattern, oneOf or readsAs.');
  const unsuited = used.filter(([, kinds]) => !kinds.includes(typeOf(column).kind));
  for (const [key] of unsuited) fault([key], `does not suit \`${column.name}\`, which is ${column.type}.`);
  if (unsuited.length > 0) return given;

  const broken = given.pattern === undefined ? undefined : patternFault(given.pattern);
  if (broken !== undefined) fault(['pattern'], `cannot be used. ${broken}.`);
  function valueOf(written: string | number, ...at: SettingPath): Value {
    try {
      return constantFor(column, written);
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      fault(at, `cannot be compared with \`${column.name}\`: ${error.message}.`);
      return null;
    }
  }
  return {
    ...given,
    min: given.min === undefined ? undefined : valueOf(given.min, 'min'),
    max: given.max === undefined ? undefined : valueOf(given.max, 'max'),
    oneOf: given.oneOf?.map((written, at) => valueOf(written, 'oneOf', at)),
  };
}

/** A constant is compared, not stored, so it is neither rounded nor cut. */
function constantFor(column: Column, written: string | number): Value {
  const type = typeOf(column);
  const isNumber = typeof written === 'number';
  if (isNumber && type.kind === 'string') throw new RowError(`${written} is a number. Put it in quotes`);
  if (isNumber && isExact(type) && Math.abs(written) > Number.MAX_SAFE_INTEGER) {
    throw new RowError('a number this long keeps its digits only in quotes');
  }
  if (type.kind === 'string') return written;
  const value = isExact(type) ? exact.parse(String(written)) : parseValue(String(written), type);
  if (value === undefined || (typeof value === 'number' && !Number.isFinite(value))) {
    throw new RowError(`${showValue(written)} is not a finite number`);
  }
  return value;
}

function patternFault(pattern: string): string | undefined {
  try {
    new RegExp(pattern, 'u');
    return undefined;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return error.message;
  }
}
