import { rmSync } from 'node:fs';
import path from 'node:path';
import type { Connection, RowDataPacket } from 'mysql2/promise';

/** What the jobs keep for themselves is no part of the finished warehouse. */
const HELPER_TABLES = ['LatestBalance', 'PriceExtreme', 'BatchWindow'];

/** The seconds that the server takes to read the finished tables from its own dumps, into empty tables like them. */
export async function timeLoadData(connection: Connection, folder: string): Promise<number> {
  const [tables] = await connection.query<RowDataPacket[]>(
    `select table_name as name from information_schema.tables where table_schema = 'warehouse' and table_name not in (?)`,
    [HELPER_TABLES],
  );
  const dump = path.join(folder, 'table.tsv');
  let elapsedMs = 0;
  for (const name of tables.map((table) => String(table.name))) {
    await connection.query('select * from warehouse.?? into outfile ?', [name, dump]);
    await connection.query('create table warehouse.copy like warehouse.??', [name]);
    const start = performance.now();
    await connection.query('load data infile ? into table warehouse.copy', [dump]);
    elapsedMs += performance.now() - start;
    await connection.query('drop table warehouse.copy');
    rmSync(dump);
  }
  return elapsedMs / 1000;
}
