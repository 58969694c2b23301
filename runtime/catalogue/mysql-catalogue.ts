import { MAX_PRECISION, type Column } from '../../model/values/column.ts';
import { formatValue } from '../../model/values/text-form.ts';
import { bindQuery } from '../db/bind-query.ts';
import { DatabaseError } from '../db/database-error.ts';
import type { Address } from '../db/mysql/address.ts';
import { explainStatement } from '../db/mysql/faults.ts';
import { quote, Session, type Bound, type Field } from '../db/mysql/session.ts';
import { inferenceOf, perQuestion, tablesOf, type Catalogue } from './catalogue.ts';

const COLUMNS = `select t.table_name, t.table_type, c.column_name, c.column_type
  from information_schema.tables t join information_schema.columns c
    on c.table_schema = t.table_schema and binary c.table_name = binary t.table_name
  where t.table_schema = database() order by t.table_name, c.ordinal_position`;

/** The protocol's numbers. */
const FIELD = { decimal: 0, tiny: 1, longLong: 8, bit: 16, newDecimal: 246 };
const FLAG = { notNull: 1, unsigned: 32 };
const BINARY = 63;
const PLAIN_TYPES: Readonly<Record<string, readonly number[]>> = {
  int: [1, 2, 3, 8, 9, 13, 16],
  double: [4, 5],
  timestamp: [7, 12],
  date: [10, 14],
  time: [11],
  json: [242, 245, 255],
};

export function mysqlCatalogue(address: Address): Catalogue {
  const reading = perQuestion(() => Session.open(address, 'reading'));
  return {
    quote,
    tables: () =>
      reading(async (session) => {
        if (address.database === '') throw new DatabaseError('the url names no database');
        return tablesOf(await session.select(COLUMNS));
      }),
    describe: (query) =>
      reading(async (session) => {
        const { sql, parameters } = bindQuery(query, 'mysql', () => '?');
        const values = parameters.map(({ type, value }) => (value === null ? null : formatValue(value, type)));
        // The server then sends the columns and no rows, unless the query has a limit of its own.
        await session.run('set sql_select_limit = 0');
        return inferenceOf((await fieldsOf(session, sql, values)).map(columnOf), { rows: 0, isWhole: false });
      }),
  };
}

function fieldsOf(session: Session, sql: string, values: Bound[]): Promise<Field[]> {
  return new Promise((resolve, reject) => {
    session.onLoss(reject);
    session
      .stream(sql, values)
      .on('fields', (fields: Field[] | undefined) => fields && resolve(fields))
      .on('error', (error: unknown) => reject(explainStatement(error, session.address)))
      .on('end', () => reject(new DatabaseError('the query is not one that returns rows')));
  });
}

function columnOf(field: Field): Column {
  const flags = typeof field.flags === 'number' ? field.flags : 0;
  return { name: field.name, type: typeOfField(field, (flags & FLAG.unsigned) > 0), nullable: !(flags & FLAG.notNull) };
}

function typeOfField(
  { columnType = -1, columnLength = 0, decimals, characterSet, extendedFormat }: Field,
  isUnsigned: boolean,
): string {
  // MariaDB's JSON is text, which only this mark tells apart.
  if (extendedFormat === 'json') return 'json';
  if (columnType === FIELD.decimal || columnType === FIELD.newDecimal) {
    // The length counts the sign and the point.
    const precision = columnLength - Number(!isUnsigned) - Number(decimals > 0);
    return `decimal(${Math.min(MAX_PRECISION, Math.max(precision, decimals, 1))},${decimals})`;
  }
  if ((columnType === FIELD.tiny || columnType === FIELD.bit) && columnLength === 1) return 'boolean';
  const isWide = (columnType === FIELD.longLong && isUnsigned) || (columnType === FIELD.bit && columnLength === 64);
  if (isWide) return 'decimal(20,0)';
  const plain = Object.keys(PLAIN_TYPES).find((type) => PLAIN_TYPES[type]?.includes(columnType));
  return plain ?? (characterSet === BINARY && columnLength > 0 ? 'bytes' : 'string');
}
