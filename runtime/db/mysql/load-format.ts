// Rows as the fields that LOAD DATA reads, and the statement that reads them.

import type { Value } from '../../../model/values/column.ts';
import type { TableColumn, WritePlan } from '../driver.ts';
import { storedColumn } from '../write-plan.ts';
import type { LoadField } from './line-buffer.ts';
import { quote } from './session.ts';
import { storedRowEncoder } from './stored-row-encoder.ts';
import type { StoredColumn, StoredTable } from './stored-table.ts';
import { convertingEncoder, valueEncoder, type NumberForms } from './value-encoder.ts';

export interface LoadFormat {
  readonly sql: string;
  /**
   * False for a null in a column that takes none. MySQL 8.4 remembers one that a load has met, and then refuses good
   * values in that column, even after a rollback.
   */
  readonly accepts: (values: readonly Value[]) => boolean;
  /** Gives a row's fields, or the reason why it is refused. */
  readonly encode: (values: readonly Value[]) => LoadField[] | string;
}

const NUMBERS = /^(?:(?:tiny|small|medium|big)?int|decimal|double|float|bit|year)$/;
const STRINGS = /^(?:(?:var)?(?:char|binary)|(?:tiny|medium|long)?(?:text|blob))$/;
const OTHER_TEXT = /^(?:date|time|datetime|timestamp|enum|set|json|uuid|inet[46])$/;

const AS_TEXT: NumberForms<string> = {
  LONGLONG: String,
  NEWDECIMAL: String,
  DOUBLE: (value) => (Object.is(value, -0) ? '-0' : String(value)),
};

/** Undefined for a table where LOAD DATA might not do just what inserts do. */
export function loadFormat(plan: WritePlan, stored: StoredTable): LoadFormat | undefined {
  const columns = plan.columns.map((column) => ({ column, target: storedColumn(stored, column.name) }));
  const lacksValue = stored.columns.some(
    (other) => other.isRequired && !columns.some(({ target }) => target === other),
  );
  if (stored.hasTriggers || lacksValue || !columns.every(({ column, target }) => isLoadable(column, target))) {
    return undefined;
  }

  const fields = columns.map(({ column, target }, at) => {
    const [name, variable] = [quote(target.name), `@millrace_${at}`];
    const conversion = conversionOf(column, target, variable);
    return conversion === undefined ? { into: name, sets: [] } : { into: variable, sets: [`${name} = ${conversion}`] };
  });
  const sets = fields.flatMap((field) => field.sets);
  const sql = `load data local infile 'millrace.tsv' into table ${quote(stored.name)} character set utf8mb4
    fields terminated by x'09' escaped by x'5c' lines terminated by x'0a'
    (${fields.map(({ into }) => into).join(', ')}) ${sets.length > 0 ? `set ${sets.join(', ')}` : ''}`;
  const notNull = columns.flatMap(({ target }, at) => (target.isNullable ? [] : [at]));
  const accepts = (values: readonly Value[]) => notNull.every((at) => values[at] !== null);
  const encoder = plan.convert ? convertingEncoder : valueEncoder;
  const encode = storedRowEncoder(plan, stored, ({ type }, target) => encoder(type, target, AS_TEXT, 'loaded'));
  return { sql, accepts, encode };
}

function isLoadable({ type }: TableColumn, { family, isGenerated }: StoredColumn): boolean {
  if (isGenerated) return false;
  return STRINGS.test(family) || (type.kind !== 'bytes' && (NUMBERS.test(family) || OTHER_TEXT.test(family)));
}

/** Bytes are not UTF-8, so they travel as hex. As text, a BIT would get the digits' codes, and the YEAR 0 be 2000. */
function conversionOf({ type }: TableColumn, { family }: StoredColumn, variable: string): string | undefined {
  if (type.kind === 'bytes') return `unhex(${variable})`;
  return family === 'bit' || family === 'year' ? `cast(${variable} as unsigned)` : undefined;
}
