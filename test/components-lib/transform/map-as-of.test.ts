import { expect, it } from 'vitest';
import { setAsOf, setEnd } from '../../../model/edits/map-edits.ts';
import { memoryBudget } from '../../../runtime/flow/memory-budget.ts';
import { SpillSpace } from '../../../runtime/flow/spill-space.ts';
import { lookupTable } from '../../../runtime/nodes/lookup/lookup-table.ts';
import { loadLookup } from '../../../runtime/probe/probe-lookup.ts';
import { Tap } from '../../../runtime/run/trace/tap.ts';
import { randomSource } from '../../partitioning/random-job.ts';
import { columns } from '../../support/job-parts.ts';
import { asOfJob, problemsOf, run } from '../warehouse/warehouse-jobs.ts';

const RATES = ['k,from,to,rate', '1,2024-03-01,,c', '1,2024-01-01,2024-02-01,a', '1,,,never', '2,2024-01-01,,z'];
const ratesAt = async (job, moments, rates = RATES) => {
  const ran = await run(job, { 'in.csv': ['k,at', ...moments.map((at) => `1,${at}`)], 'rates.csv': rates });
  return ran.failure ?? ran['out.csv'].slice(1).map((line) => line.split(',')[1]);
};

it.for([
  [{}, ['', '', 'a', 'a', 'a', 'c']],
  [{ until: 'to' }, ['', '', 'a', '', '', 'c']],
  [{ until: 'to', includesEnd: true }, ['', '', 'a', 'a', '', 'c']],
])('finds the day of a timestamp among dates, with %j', async ([asOf, expected]) => {
  const days = ['2023-12-31', '2024-01-01', '2024-02-01', '2024-02-02', '2024-03-01'];
  const moments = ['', ...days.map((day) => `${day} 23:59:59.5`)];
  expect(await ratesAt(asOfJob(asOf, 'timestamp', 'date'), moments)).toEqual(expected);
});

it('finds the midnight of a date among timestamps, also of a computed one', async () => {
  const rates = ['k,from,to,rate', '1,2024-01-01 00:00:00,,a', '1,2024-01-01 00:00:00.000001,,b'];
  for (const value of ['orders.at', 'orders.at?.slice(0, 10)']) {
    const job = asOfJob({ value }, 'date', 'timestamp');
    expect(await ratesAt(job, ['2024-01-01', '2024-01-02'], rates)).toEqual(['a', 'b']);
  }
});

it('fails where two rows of a unique lookup hold at once', async () => {
  const failure = await ratesAt(asOfJob({ until: 'to' }, 'date', 'date'), [], [...RATES, '1,2024-01-31,2024-02-05,b']);
  expect(failure).toContain('the lookup rates has two rows that hold at k = 1, from = "2024-01-31"');
});

it.for([
  [{ until: 'rate' }, 'date', 'Give them one type'],
  [{ includesEnd: true }, 'date', 'needs an end'],
  [{ until: 'gone' }, 'date', 'does not have'],
  [{}, 'int', "It gives int, but the lookup's key is date"],
])('refuses %j on %s', ([asOf, type, message]) => {
  expect(problemsOf(asOfJob(asOf, type, 'date'))).toEqual([expect.stringContaining(message)]);
});

const ENDS = [{}, { until: 'to' }, { until: 'to', includesEnd: true }];
const variants = ENDS.flatMap((end) => ['first', 'last', 'all'].map((match) => [end, match]));

it.for(variants)('with %j and %s, a job and the editor find what a scan does', async ([end, match]) => {
  const { below, chance } = randomSource(match.length);
  const shape = { columns: columns('k int', 'from int?', 'to int?', 'n int'), asOf: { column: 'from', ...end }, match };
  const rows = Array.from({ length: 6000 }, (_unused, n) => {
    const from = below(200);
    return { k: below(1 + below(300)), from: chance(2) ? null : from, to: chance(3) ? null : from + below(9) - 1, n };
  });
  const subjob = {
    tap: () => new Tap(),
    spillSpace: new SpillSpace(memoryBudget(2 ** 30, 1)),
    transport: { partitions: 1 },
  };
  const table = lookupTable(subjob, { node: 'n', link: 'l', keys: ['k'], ...shape });
  for (const row of rows) table.add(row);
  await table.finish();
  const probe = loadLookup({ ...shape, keys: [{ column: 'k' }] }, rows);

  for (let tries = 0; tries < 300; tries++) {
    const [k, at] = [below(1 + below(320)), below(220) - 5];
    const begun = rows.filter((row) => row.k === k && row.from !== null && row.from <= at);
    const latest = Math.max(...begun.map(({ from }) => from));
    const holding = begun.filter(({ from, to }) =>
      end.until ? to === null || at < to || (end.includesEnd && at === to) : from === latest,
    );
    expect(probe.find([k, at])).toEqual(holding);
    if (match === 'all') expect(table.findAll(k, at)).toEqual(holding);
    else expect(table.find(k, at)).toEqual(holding.at(match === 'first' ? 0 : -1));
  }
});

it('is made of a key by an edit, and keeps its end unless that becomes its start', () => {
  const ended = setEnd(asOfJob({}, 'date', 'date'), 'step', 0, 'to', true);
  const lookupAfter = (column) => setAsOf(ended, 'step', 0, column).nodes.step.lookups[0];
  expect(lookupAfter('k')).toEqual({
    link: 'rates',
    keys: [],
    asOf: { column: 'k', value: 'orders.k', until: 'to', includesEnd: true },
  });
  expect(lookupAfter('to').asOf).toEqual({ column: 'to', value: 'orders.at' });
});
