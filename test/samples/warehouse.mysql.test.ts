import { expect, it } from 'vitest';
import { MARIADB_URL, MYSQL_URL, mysqlDatabase } from '../runtime/db/test-database.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { warehouseIn } from './warehouse-load.ts';

const scratch = scratchFolder();
const SERVERS = { MySQL: MYSQL_URL, ...(!process.env.TEST_SHORT && { MariaDB: MARIADB_URL }) };

for (const [name, url] of Object.entries(SERVERS)) {
  it.skipIf(url === '')(
    `${name} ends with the same rows after a batch has failed, and passes the audit`,
    { timeout: 300_000 },
    async () => {
      const db = await mysqlDatabase(url);
      const select = async (sql) =>
        (await db.sql(sql)).map((row) => row.map((cell) => (cell === 'null' ? null : cell)));
      const { run, failAndResume } = await warehouseIn(scratch, db.url);
      await failAndResume(select);
      expect(await run('audit')).toMatchObject({ exit: 0 });
    },
  );
}
