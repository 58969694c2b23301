import path from 'node:path';
import { expect, it } from 'vitest';
import { MYSQL_URL, mysqlDatabase } from './runtime/db/test-database.ts';
import { readFiles } from './support/run-job.ts';
import { LOCATED_CUSTOMERS, sampleCopy, UNKNOWN_CITIES } from './support/sample-copy.ts';
import { scratchFolder } from './support/scratch-folder.ts';

const scratch = scratchFolder();

it.skipIf(MYSQL_URL === '')('one --set moves customers-by-city to MySQL', async () => {
  const database = await mysqlDatabase();
  const { folder, run } = await sampleCopy(scratch, 'customers-by-city');
  expect(await run('--set', `database=${database.url}`)).toMatchObject({ exit: 0 });
  expect(await run('--set', `database=${database.url}`)).toMatchObject({ exit: 0 });

  expect(await database.sql('select * from customers order by id')).toEqual(LOCATED_CUSTOMERS);
  expect(await readFiles(path.join(folder, 'out'))).toEqual({ 'unknown-cities.csv': UNKNOWN_CITIES });
});
