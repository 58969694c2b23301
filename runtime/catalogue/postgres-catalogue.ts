import type { InferenceNote } from '../../model/inference.ts';
import { MAX_PRECISION, type Column } from '../../model/values/column.ts';
import { bareCode } from '../../model/values/sql-parameters.ts';
import { DatabaseError } from '../db/database-error.ts';
import type { Address } from '../db/postgres/address.ts';
import { findMoneyFormat, numericSize, TYPE_ID } from '../db/postgres/cells.ts';
import { description, type Field } from '../db/postgres/round-trip.ts';
import { quote } from '../db/postgres/names.ts';
import { Binder } from '../db/postgres/bind-statement.ts';
import type { Session } from '../db/postgres/session.ts';
import { openTransaction } from '../db/postgres/transaction.ts';
import { inferenceOf, perQuestion, tablesOf, type Catalogue } from './catalogue.ts';

/** Those that a bare name finds, or those of the URL's schema. A partitioned table stands for its partitions. */
const COLUMNS = `select relname, case when relkind in ('v', 'm') then 'view' end, attname, format_type(atttypid, atttypmod)
  from pg_class c join pg_namespace n on n.oid = relnamespace join pg_attribute on attrelid = c.oid
  where relkind in ('r', 'p', 'f', 'v', 'm') and not relispartition and attnum > 0 and not attisdropped
    and coalesce(nspname = $1, nspname not in ('pg_catalog', 'information_schema')) and pg_table_is_visible(c.oid)
  order by lower(relname), relname, attnum`;
const NOT_NULL = `select attrelid || ' ' || attnum from pg_attribute where attnotnull and attrelid = any($1::oid[])`;
/** These can put null into a column that a table declares as not null. */
const BRINGS_NULLS = /\b(?:left|right|full|rollup|cube|grouping)\b/i;

const MONEY_DIGITS = 19;
const UNSIZED_SCALE = 10;
const PLAIN_TYPES: Readonly<Record<string, readonly number[]>> = {
  int: [TYPE_ID.int2, TYPE_ID.int4, TYPE_ID.int8, TYPE_ID.oid],
  double: [TYPE_ID.float4, TYPE_ID.float8],
  boolean: [TYPE_ID.bool],
  date: [TYPE_ID.date],
  time: [TYPE_ID.time],
  timestamp: [TYPE_ID.timestamp, TYPE_ID.timestamptz],
  bytes: [TYPE_ID.bytea],
  json: [TYPE_ID.json, TYPE_ID.jsonb],
};

export function postgresCatalogue(address: Address): Catalogue {
  const reading = perQuestion(() => openTransaction(address, 'read committed, read only'));
  return {
    quote,
    tables: () => reading(async (session) => tablesOf(await session.select(COLUMNS, [address.schema ?? null]))),
    describe: (query) =>
      reading(async (session) => {
        const fields = await fieldsOf(session, (await new Binder(session).bind(query)).sql);
        const origins = BRINGS_NULLS.test(bareCode(query.sql, 'postgres')) ? [] : fields.map(({ tableID }) => tableID);
        const filled = (await session.select(NOT_NULL, [`{${origins.join()}}`])).flat();
        const { scale } = await findMoneyFormat(session);
        const columns = fields.map((field): Column => ({
          name: field.name,
          type: typeOfField(field, scale),
          nullable: !filled.includes(`${field.tableID} ${field.columnID}`),
        }));
        const inference = inferenceOf(columns, { rows: 0, isWhole: false });
        return { ...inference, notes: [...inference.notes, ...fields.flatMap(remarksOn)] };
      }),
  };
}

/** The query is not run. */
async function fieldsOf(session: Session, sql: string): Promise<Field[]> {
  const found: Field[] = [];
  await session.send(description(sql), { onFields: (fields) => found.push(...fields) });
  if (found.length === 0) throw new DatabaseError('the query is not one that returns rows');
  return found;
}

function typeOfField({ dataTypeID, dataTypeModifier }: Field, moneyScale: number): string {
  switch (dataTypeID) {
    case TYPE_ID.numeric:
      return decimalType(dataTypeModifier);
    case TYPE_ID.money:
      return `decimal(${MONEY_DIGITS},${moneyScale})`;
    case TYPE_ID.varchar:
    case TYPE_ID.bpchar:
      return dataTypeModifier < 0 ? 'string' : `string(${dataTypeModifier - 4})`;
    default:
      return Object.keys(PLAIN_TYPES).find((type) => PLAIN_TYPES[type]?.includes(dataTypeID)) ?? 'string';
  }
}

/** Text keeps every digit of a numeric that is wider than any decimal. */
function decimalType(modifier: number): string {
  const { precision, scale } = numericSize(modifier) ?? { precision: MAX_PRECISION, scale: UNSIZED_SCALE };
  const digits = Math.max(precision, scale, precision - scale);
  return digits > MAX_PRECISION ? 'string' : `decimal(${digits},${Math.max(scale, 0)})`;
}

function remarksOn({ name, dataTypeID, dataTypeModifier }: Field): InferenceNote[] {
  if (dataTypeID !== TYPE_ID.numeric || dataTypeModifier >= 0) return [];
  const message = `\`${name}\` is a numeric with no scale. Decimals past the ${UNSIZED_SCALE}th will be rounded, unless you change its type.`;
  return [{ kind: 'remark', message }];
}
