import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, it } from 'vitest';
import { openHandle, prepareQuery } from '../../runtime/db/sqlite/library.ts';
import { PROGRAM } from '../main/cli/command.ts';
import { runNode } from '../support/run-job.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { FINGERPRINTS, fingerprints, SAMPLE, warehouseIn } from './warehouse-load.ts';

const scratch = scratchFolder();
const LONG = 300_000;

function database(name) {
  const file = path.join(scratch, name);
  function using(work) {
    const handle = openHandle(file);
    try {
      return work(handle);
    } finally {
      handle.close();
    }
  }
  return {
    url: `sqlite:${file}`,
    select: (sql) => using((handle) => prepareQuery(handle, sql).all()),
    change: (sql) => using((handle) => handle.exec(sql)),
  };
}

it('the checker has nothing to say of any job', { timeout: LONG }, async () => {
  const { stdout } = await runNode([PROGRAM, 'check', '--json', ...globSync('*.job.json', { cwd: SAMPLE })], SAMPLE);
  expect(JSON.parse(stdout)).toEqual({ diagnostics: [] });
});

it(
  'without data, load-all touches no table, and gives the command that makes the data',
  { timeout: LONG },
  async () => {
    const [source, file] = [path.join(scratch, 'nothing'), path.join(scratch, 'untouched.db')];
    const given = ['--set', `source=${source}`, '--set', `warehouse=sqlite:${file}`];
    const { exit, stderr } = await runNode([PROGRAM, 'run', 'load-all.job.json', ...given], SAMPLE);
    expect([exit, existsSync(file)]).toEqual([1, false]);
    expect(path.normalize(/npx tsx "(.+?)"/.exec(stderr)?.[1] ?? '')).toBe(
      path.join(SAMPLE, 'generator', 'generate.ts'),
    );
  },
);

// Its threads make it slow, and the test on MySQL takes the same steps.
if (!process.env.TEST_SHORT)
  it('on four partitions, a batch that fails leaves nothing, and then loads', { timeout: LONG }, async () => {
    const { url, select } = database('resumed.db');
    await (await warehouseIn(scratch, url)).failAndResume(select, '--partitions', '4');
  });

it(
  'load-all gives the expected tables and a report, and its audit finds what is then spoilt',
  { timeout: LONG },
  async () => {
    const { url, select, change } = database('whole.db');
    const { run } = await warehouseIn(scratch, url);
    const report = path.join(scratch, 'load.html');
    expect(await run('load-all', '--partitions', '1', '--report', report)).toMatchObject({ exit: 0 });
    expect(await fingerprints(select)).toEqual(FINGERPRINTS.batch3);
    expect(await readFile(report, 'utf8')).toContain('historical-market');

    const faults = {
      'the rule tier alerts': "delete from DImessages where MessageText = 'Invalid customer tier'",
      'the rule joined holdings':
        "update DImessages set MessageData = '1' where MessageSource = 'FactHoldings' and BatchID = 2 and MessageText like '%joined'",
      'the rule ends where the next starts': "update DimAccount set EndDate = '9999-12-30' where SK_AccountID = 1",
      'the rule within its company version':
        "update DimSecurity set EffectiveDate = '1950-01-01' where SK_SecurityID = 1",
      'the rule basic EPS': 'update Financial set FI_BASIC_EPS = FI_BASIC_EPS + 1 where rowid = 1',
      'Gender is "x"': "update DimCustomer set Gender = 'x' where SK_CustomerID = 1",
      'the rule Boomer tag':
        'update Prospect set Age = 20 where AgencyID = (select min(AgencyID) from Prospect where Age > 45)',
      'the rule at the close of its trade': 'update FactHoldings set SK_TimeID = SK_TimeID + 1 where rowid = 1',
      'the rule within its broker version': 'update DimTrade set SK_BrokerID = 0 where TradeID = 0',
      'the rule placed before removed': 'update FactWatches set SK_DateID_DateRemoved = 19500101 where rowid = 1',
      'the rule highs': 'update FactMarketHistory set FiftyTwoWeekHigh = 0 where rowid = 1',
    };
    for (const sql of Object.values(faults)) change(sql);
    const { exit, stderr } = await run('audit');
    expect([exit, Object.keys(faults).filter((finding) => !stderr.includes(finding))]).toEqual([3, []]);
  },
);
