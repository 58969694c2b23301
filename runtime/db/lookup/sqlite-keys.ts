// In SQLite, each value has a type of its own, whatever its column is declared as.

import { isNumberKind } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import type { Parameter } from '../driver.ts';
import type { KeyColumn, KeyDialect, KeyValue, Narrowing } from './narrowing.ts';
import { asDouble, asText, converting, isTemporal, spellerFor, wholeSpellings } from './spellings.ts';

/** Text that is not the one form which jobs give an exact number. */
const IRREGULAR = ['*[^0-9.-]*', '0[0-9]*', '-0[0-9]*', '-0', '.*', '-.*', '*.', '*.*0'];

const [toText, toBytes] = [converting({ kind: 'string' }), converting({ kind: 'bytes' })];

export const sqliteKeys: KeyDialect = {
  // Straight after `in`, a list of rows is not looked up in an index.
  listRows: (rows) => `(select * from (values ${rows}))`,

  async narrow(column) {
    const { name, kind, sample } = column;
    column.checkSample();
    if (kind === 'string' || kind === 'bytes') {
      const spellings = (key: KeyValue) => [...toText(key), ...toBytes(key), ...numbersReadAs(key)];
      // Text with a NUL character is bound as a blob.
      const shapeOf = ({ type, value }: Parameter) => String(type.kind === 'string' && !String(value).includes('\0'));
      return surveyable(column, spellings, `iif(typeof(${name}) = 'text', 'true', 'false')`, shapeOf);
    }
    if (sample instanceof Uint8Array) return undefined;
    if (isNumberKind(kind)) return narrowNumbers(column);
    const spellings = isTemporal(kind) ? spellerFor(kind, 'string') : undefined;
    const shapeOf = ({ value }: Parameter) => `${String(value).length}${String(value).charAt(10)}`;
    return spellings && surveyable(column, spellings, `length(${name}) || substr(${name}, 11, 1)`, shapeOf);
  },
};

/** `shapeSql` says of a stored value what `shapeOf` says of a spelling. */
function surveyable(
  column: KeyColumn,
  spellings: Narrowing['spellings'],
  shapeSql: string,
  shapeOf: (spelling: Parameter) => string,
): Narrowing {
  return {
    operand: column.name,
    spellings,
    async survey() {
      const [list] = (await column.probe(`group_concat(distinct ${shapeSql})`)) ?? [];
      const shapes = new Set(String(list).split(','));
      return { operand: column.name, spellings: (key) => spellings(key)?.filter((one) => shapes.has(shapeOf(one))) };
    },
  };
}

function numbersReadAs(key: KeyValue): Parameter[] {
  if (typeof key !== 'string') return [];
  return [...(wholeSpellings(key, 'string') ?? []), ...(String(Number(key)) === key ? [asDouble(Number(key))] : [])];
}

async function narrowNumbers(column: KeyColumn): Promise<Narrowing | undefined> {
  const { name, kind } = column;
  // Only a column of numeric affinity takes this text for a number. It has done the same to all text stored in it.
  const [isNumeric] = (await column.probe(`typeof(${name}) in ('integer', 'real') and ${name} >= '-9e999'`)) ?? [];
  // Text and blobs sort after numbers, so an index leads straight to them.
  const hasText = async (condition: string) =>
    isNumeric !== 1n && (await column.probe('1', `${name} >= '' and (${condition})`)) !== undefined;

  if (kind === 'double') {
    if (await hasText('true')) return undefined;
    const isAmbiguous = (key: KeyValue) => Math.abs(Number(key)) >= 2 ** 53 && Math.abs(Number(key)) <= 2 ** 63;
    const named = (key: KeyValue) => (Number.isFinite(key) ? [] : [asText(String(key))]);
    return {
      operand: name,
      spellings: (key) => (isAmbiguous(key) ? undefined : [asDouble(Number(key)), ...named(key)]),
    };
  }
  const textOf = (key: KeyValue) => asText(exact.toText(typeof key === 'number' ? key : String(key)));
  if (await hasText([`typeof(${name}) = 'blob'`, ...IRREGULAR.map((form) => `${name} glob '${form}'`)].join(' or '))) {
    const convert = (sql: string) => `cast(${sql} as real)`;
    return { operand: convert(name), scans: true, convert, spellings: (key) => [textOf(key), asDouble(Number(key))] };
  }
  return {
    operand: name,
    spellings: (key) => [
      ...(Number.isSafeInteger(key) ? [] : [asDouble(Number(key))]),
      ...(wholeSpellings(key, kind) ?? []),
      ...(isNumeric === 1n ? [] : [textOf(key)]),
    ],
  };
}
