// Converts a value to another type. `components-lib/transform/conversions.ts` says which pairs of types can come here.

import { isExact, type ColumnType, type Value } from '../../../model/values/column.ts';
import { patternParser, type TemporalKind, temporalKindOf } from '../../../model/values/date-pattern.ts';
import * as exact from '../../../model/values/exact.ts';
import { patternWriter } from '../../../model/values/pattern-writer.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import * as store from '../../../model/values/store.ts';
import { formatValue, parseValue } from '../../../model/values/text-form.ts';
import { readBoolean } from '../../text/boolean-spelling.ts';

/** Throws a RowError. It gives null for text that is blank. */
type Conversion = (value: NonNullable<Value>) => Value;

/** A double holds these exactly, so they need no BigInt. */
const SHORT_NUMBER = /^-?\d{1,9}(?:\.\d{1,6})?$/;

function refuse(value: Value, wanted: string): never {
  throw new RowError(`${showValue(value)} is not ${wanted}`);
}

export function conversion(from: ColumnType, to: ColumnType, format?: string): Conversion {
  const [fromTemporal, toTemporal] = [temporalKindOf(from), temporalKindOf(to)];
  if (format !== undefined && fromTemporal) return writing(format, fromTemporal, to);
  if (format !== undefined && toTemporal) return reading(format, from, toTemporal);
  if (to.kind === 'string') return (value) => store.string(formatValue(value, from), to.length);
  if (from.kind === 'string') return unlessBlank(parser(to));
  if (from.kind === to.kind && to.kind !== 'decimal') return (value) => value;
  if (toTemporal === 'timestamp') return (value) => `${String(value)} 00:00:00`;
  if (toTemporal) return (value) => (toTemporal === 'date' ? String(value).slice(0, 10) : String(value).slice(11));
  if (to.kind === 'boolean') return (value) => value === 1 || (value === 0 ? false : refuse(value, '0 or 1'));
  if (to.kind === 'double') return Number;
  const fit = fitting(to);
  return (value) => fit(isExact(from) && typeof value === 'string' ? value : exactOf(from, Number(value)));
}

const exactOf = (from: ColumnType, value: number) => (from.kind === 'double' ? exact.fromDouble(value) : value);

function fitting(type: ColumnType): (value: exact.Exact) => exact.Exact {
  return type.kind === 'decimal' ? (value) => store.decimal(value, type.precision, type.scale) : store.int;
}

function unlessBlank(parse: (text: string) => Value): Conversion {
  return (value) => {
    const text = String(value).trim();
    return text === '' ? null : parse(text);
  };
}

function parser(type: ColumnType): (text: string) => Value {
  if (type.kind === 'boolean') return (text) => readBoolean(text) ?? refuse(text, 'true or false');
  if (!isExact(type)) return (text) => parseValue(text, type);
  const fit = fitting(type);
  return (text) => (SHORT_NUMBER.test(text) ? fit(Number(text) + 0) : parseValue(text, type));
}

function reading(format: string, from: ColumnType, kind: TemporalKind): Conversion {
  const parse = patternParser(format, kind);
  // An int has lost the zero that 080500 starts with. But 240131 is not a day in the year 24.
  const width = from.kind === 'int' && !/^(yyyy|uuuu)/.test(format) ? format.length : 0;
  return unlessBlank(
    (text) => parse(text.padStart(width, '0')) ?? refuse(text, `a ${kind} that exists in the format ${format}`),
  );
}

function writing(format: string, kind: TemporalKind, to: ColumnType): Conversion {
  const [write, parse] = [patternWriter(format, kind), parser(to)];
  if ('fault' in write) throw new TypeError(`${format} ${write.fault}`);
  return (value) => parse(write(String(value)));
}
