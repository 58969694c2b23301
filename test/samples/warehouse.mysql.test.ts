import { expect, it } from 'vitest';
import { describeOnBoth } from '../runtime/db/mysql-servers.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { warehouseIn } from './warehouse-load.ts';

const scratch = scratchFolder();

describeOnBoth('the sample warehouse', ({ freshPlain }) => {
  it('ends with the same rows after a batch has failed, and passes its audit', { timeout: 300_000 }, async () => {
    const db = await freshPlain();
    const { run, failAndResume } = await warehouseIn(scratch, db.url);
    await failAndResume((sql) => db.sql(sql));
    expect(await run('audit')).toMatchObject({ exit: 0 });
  });
});
