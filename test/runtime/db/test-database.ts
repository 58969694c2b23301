// A fresh database for one test, with short ways to run a writer or a reader against it.

import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createConnection } from 'mysql2/promise';
import { Client } from 'pg';
import { onTestFinished } from 'vitest';

import type { AnyRow, Column } from '../../../model/values/column.ts';
import { dbReader, type DbReaderSettings } from '../../../runtime/db/db-reader.ts';
import { dbWriter } from '../../../runtime/db/db-writer.ts';
import { mysql } from '../../../runtime/db/mysql/mysql.ts';
import { postgres } from '../../../runtime/db/postgres/postgres.ts';
import { openHandle, prepareQuery } from '../../../runtime/db/sqlite/library.ts';
import { sqlite } from '../../../runtime/db/sqlite/sqlite.ts';
import type { DbWriterSettings } from '../../../runtime/db/write-plan.ts';
import { FakeSubjob } from './fake-subjob.ts';

export type WriteOptions = Partial<DbWriterSettings<AnyRow>> & { rejects?: boolean };
export type ReadOptions = Partial<DbReaderSettings<AnyRow>>;

/** From `name type`, with a `?` after a nullable one. */
export function columnsOf(...specs: string[]): Column[] {
  return specs.map((spec) => {
    const [, name = '', type = '', mark] = /^(.*) (\S+?)(\?)?$/s.exec(spec) ?? [];
    return { name, type, nullable: mark !== undefined };
  });
}

export const DRIVERS = [sqlite, mysql, postgres];
const ITEMS = columnsOf('id int', 'name string?');
export const items = (count: number, from = 1) =>
  Array.from({ length: count }, (_, at) => ({ id: from + at, name: `item ${from + at}` }));

export class TestDatabase {
  constructor(
    readonly url: string,
    readonly folder: string,
    /** Runs one statement on another connection, and gives its rows as text. */
    readonly sql: (statement: string) => Promise<string[][]>,
    private readonly listTables: string,
  ) {}

  get isPostgres(): boolean {
    return this.url.startsWith('postgres');
  }

  async run(...statements: string[]): Promise<void> {
    for (const statement of statements) await this.sql(statement);
  }

  async tables(): Promise<string[]> {
    return (await this.sql(this.listTables)).flat().sort();
  }

  subjob(): FakeSubjob {
    return new FakeSubjob(this.folder);
  }

  writer(subjob: FakeSubjob, options: WriteOptions = {}, onReject?: (row: AnyRow, error: string) => void) {
    const defaults = { node: 'save', url: this.url, drivers: DRIVERS, table: 'items', columns: ITEMS };
    return dbWriter<AnyRow>(subjob, { ...defaults, ...options }, onReject);
  }

  reader(subjob: FakeSubjob, options: ReadOptions = {}) {
    const defaults = { node: 'fetch', url: this.url, drivers: DRIVERS, columns: ITEMS };
    return dbReader<AnyRow>(subjob, { ...defaults, query: 'select * from items order by id', ...options });
  }

  async write(rows: readonly AnyRow[], options: WriteOptions = {}) {
    const subjob = this.subjob();
    const rejected: { row: AnyRow; error: string; position: number }[] = [];
    const onReject = (row: AnyRow, error: string) => rejected.push({ row, error, position: subjob.position });
    const writer = this.writer(subjob, options, options.rejects ? onReject : undefined);
    await subjob.run(async () => {
      for (const row of rows) writer.write(row);
      await writer.finish();
    });
    return { rejected, totals: subjob.totals, notes: subjob.notes };
  }

  async read(options: ReadOptions = {}, subjob = this.subjob()): Promise<AnyRow[]> {
    const rows: AnyRow[] = [];
    const reader = this.reader(subjob, options);
    await subjob.run((stage) => reader.each(stage, (row) => rows.push(row)));
    return rows;
  }
}

function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'millrace-db-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const asText = (rows: unknown) => (Array.isArray(rows) ? rows.map((row: unknown[]) => row.map(String)) : []);

export async function sqliteDatabase(): Promise<TestDatabase> {
  const folder = temporaryFolder();
  async function sql(statement: string) {
    const handle = openHandle(join(folder, 'shop.db'));
    try {
      return asText(prepareQuery(handle, statement).all());
    } finally {
      handle.close();
    }
  }
  return new TestDatabase('sqlite:shop.db', folder, sql, `select name from sqlite_schema where type = 'table'`);
}

export const MYSQL_URL = process.env.TEST_MYSQL_URL ?? '';
export const MARIADB_URL = process.env.TEST_MARIADB_URL ?? '';
export const POSTGRES_URL = process.env.TEST_POSTGRES_URL ?? '';

export async function mysqlDatabase(server = MYSQL_URL): Promise<TestDatabase> {
  const name = `test_${randomBytes(6).toString('hex')}`;
  const connection = await createConnection({ uri: server, rowsAsArray: true, dateStrings: true });
  await connection.query(`create database ${name}`);
  await connection.query(`use ${name}`);
  onTestFinished(async () => {
    await connection.query(`drop database ${name}`);
    await connection.end();
  });
  const sql = async (statement: string) => asText((await connection.query(statement))[0]);
  return new TestDatabase(new URL(name, server).href, temporaryFolder(), sql, 'show tables');
}

/** A schema of its own, which is far quicker to make than a database. */
export async function postgresDatabase(): Promise<TestDatabase> {
  const name = `test_${randomBytes(6).toString('hex')}`;
  const url = new URL('postgres', POSTGRES_URL).href;
  const client = new Client({ connectionString: url, ssl: false, types: { getTypeParser: () => String } });
  await client.connect();
  await client.query(`create schema ${name}; set search_path = ${name}`);
  onTestFinished(async () => {
    await client.query(`rollback; drop schema ${name} cascade`);
    await client.end();
  });
  const sql = async (text: string) => asText((await client.query({ text, rowMode: 'array' })).rows);
  const listTables = 'select tablename from pg_tables where schemaname = current_schema()';
  return new TestDatabase(`${url}?sslmode=disable&schema=${name}`, temporaryFolder(), sql, listTables);
}
