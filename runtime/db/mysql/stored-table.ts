// What the server knows about a table of the URL's database.

import { DatabaseError } from '../database-error.ts';
import type { Session } from './session.ts';

export interface StoredColumn {
  readonly name: string;
  /** Such as `varchar`. */
  readonly family: string;
  /** Such as `varchar(20)`. */
  readonly declared: string;
  /** In characters, or in bytes for a binary column. */
  readonly length: number | undefined;
  /** For text in UTF-8, the bytes that it holds. */
  readonly utf8Bytes: number | undefined;
  /** The decimals that it keeps, of a number or of a second. */
  readonly scale: number | undefined;
  readonly isNullable: boolean;
  readonly isAutoIncrement: boolean;
  /** The server computes it. */
  readonly isGenerated: boolean;
  /** An insert that leaves it out fails. */
  readonly isRequired: boolean;
}

export interface StoredIndex {
  readonly isUnique: boolean;
  /** An expression has an empty name. */
  readonly columns: readonly string[];
  readonly hasPrefix: boolean;
}

export interface StoredTable {
  readonly name: string;
  readonly engine: string;
  readonly isTransactional: boolean;
  readonly columns: readonly StoredColumn[];
  readonly indexes: readonly StoredIndex[];
  /** The tables whose foreign keys point at it, perhaps itself among them. */
  readonly referrers: readonly string[];
  readonly hasForeignKeys: boolean;
  readonly hasTriggers: boolean;
}

const HERE = 'table_schema = database() and table_name = ?';

export async function findTable(session: Session, table: string): Promise<StoredTable | undefined> {
  const [found] = await session.select(
    `select table_name, table_type, t.engine, e.transactions
     from information_schema.tables t left join information_schema.engines e on e.engine = t.engine where ${HERE}`,
    [table],
  );
  if (found === undefined) return undefined;
  const [name = table, kind, engine = '', transactions] = found;
  if (kind === 'VIEW') throw new DatabaseError('it is a view, and only tables can be written');

  const list = async (sql: string) => (await session.select(sql, [name])).map(([cell = '']) => cell);
  const referrers = await list(
    `select if(constraint_schema = database(), table_name, concat(constraint_schema, '.', table_name))
     from information_schema.referential_constraints
     where unique_constraint_schema = database() and referenced_table_name = ?`,
  );
  const foreignKeys = await list(
    `select constraint_name from information_schema.referential_constraints
     where constraint_schema = database() and table_name = ?`,
  );
  const triggers = await list(
    `select trigger_name from information_schema.triggers
     where event_object_schema = database() and event_object_table = ?`,
  );
  return {
    name,
    engine,
    isTransactional: transactions === 'YES',
    columns: await columnsOf(session, name),
    indexes: await indexesOf(session, name),
    referrers,
    hasForeignKeys: foreignKeys.length > 0,
    hasTriggers: triggers.length > 0,
  };
}

async function columnsOf(session: Session, table: string): Promise<StoredColumn[]> {
  const rows = await session.select(
    `select column_name, data_type, column_type, character_maximum_length,
       coalesce(numeric_scale, datetime_precision), extra, is_nullable = 'YES', column_default is null,
       if(character_set_name like 'utf8%', character_octet_length, null)
     from information_schema.columns where ${HERE} order by ordinal_position`,
    [table],
  );
  const optionalNumber = (text = '') => (text === '' ? undefined : Number(text));
  return rows.map(
    ([name = '', family = '', declared = '', length, scale, extra = '', nullable, lacksDefault, bytes]) => ({
      name,
      family,
      declared,
      length: optionalNumber(length),
      utf8Bytes: optionalNumber(bytes),
      scale: optionalNumber(scale),
      isNullable: nullable === '1',
      isGenerated: /(?:VIRTUAL|STORED) GENERATED/.test(extra),
      isAutoIncrement: extra.includes('auto_increment'),
      isRequired: nullable === '0' && lacksDefault === '1' && !/auto_increment|GENERATED/.test(extra),
    }),
  );
}

async function indexesOf(session: Session, table: string): Promise<StoredIndex[]> {
  const rows = await session.select(
    `select index_name, non_unique, column_name, sub_part
     from information_schema.statistics where ${HERE} order by seq_in_index`,
    [table],
  );
  const indexes = new Map<string, StoredIndex>();
  for (const [index = '', nonUnique, column = '', prefix] of rows) {
    const { columns = [], hasPrefix = false } = indexes.get(index) ?? {};
    indexes.set(index, {
      isUnique: nonUnique === '0',
      columns: [...columns, column],
      hasPrefix: hasPrefix || prefix !== '',
    });
  }
  return [...indexes.values()];
}
