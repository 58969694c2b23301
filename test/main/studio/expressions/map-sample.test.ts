import { mkdtemp, readdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startStudio } from '../../../../main/studio/server.ts';
import { runJob, writeFiles } from '../../../support/run-job.ts';
import type { Job } from '../../../../model/job.ts';
import type { MapSample } from '../../../../model/map-sample.ts';
import { JOINED, ORDER_FILES, ordersJob } from '../../../support/orders-map.ts';
import { scratchFolder } from '../../../support/scratch-folder.ts';

const home = scratchFolder();

const file = 'orders.job.json';
const ID = { name: 'id', value: 'orders.order_id' };

async function ask(job: Job, { files = ORDER_FILES, isTrusted = true, secrets = {} } = {}) {
  const folder = await realpath(await mkdtemp(path.join(home, 'project-')));
  const text = JSON.stringify(job);
  await writeFiles(folder, { ...files, [file]: text });
  const studio = await startStudio({ target: isTrusted ? path.join(folder, file) : folder, port: 0 });
  onTestFinished(() => studio.close());
  const response = await fetch(`${studio.url}api/expressions/sample`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ folder, file, text, secrets, node: 'enrich', row: 0, reading: '' }),
  });
  expect(await readdir(folder)).not.toContain('out.csv');
  return response;
}

async function sampleOf(...asked: Parameters<typeof ask>): Promise<MapSample> {
  const response = await ask(...asked);
  const body = await response.text();
  expect(response.status, body).toBe(200);
  return JSON.parse(body);
}

function withColumns(...values: string[]): Job {
  const columns = values.map((value, at) => ({ name: `c${at}`, value }));
  return ordersJob({ lookups: [JOINED], vars: [{ name: 'bad', value: '1 +' }], outputs: [{ name: 'sales', columns }] });
}

const columnsOf = ({ rows }: MapSample, count: number, row = 0) =>
  Array.from({ length: count }, (_none, at) => rows[row]?.values[`outputs[0].columns[${at}].value`]);

describe('the sample values of a map', { timeout: 60_000 }, () => {
  it('send each row to the outputs that a real run sends it to, with the same values', async () => {
    const unit = { name: 'unit', type: 'decimal(9,3)', value: 'vars.unit' };
    const outputs = [
      { name: 'sales', filter: 'vars.unit > 5', columns: [ID, unit] },
      { name: 'small', catches: 'filtered', columns: [ID, unit] },
      { name: 'unknown', catches: 'unmatched', columns: [ID] },
      { name: 'broken', catches: 'errors', columns: [ID, { name: 'why', type: 'int', value: 'error.length' }] },
    ];
    const job = ordersJob({ lookups: [JOINED], vars: [{ name: 'unit', value: 'orders.price / orders.qty' }], outputs });
    for (const { name } of outputs) {
      job.nodes[name] = { component: 'write-csv', path: `${name}.csv`, header: false };
      job.links = { ...job.links, [`${name}Rows`]: { from: `enrich.${name}`, to: name } };
    }
    const files = { ...ORDER_FILES, 'orders.csv': `${ORDER_FILES['orders.csv']}1004,12,7,1.00,,Rome\n` };
    const [{ rows }, run] = await Promise.all([sampleOf(job, { files }), runJob(job, { files })]);

    expect(rows.map((row) => row.outputs.indexOf('takes'))).toEqual([0, 3, 2, 1]);
    for (const [at, { name, columns }] of outputs.entries()) {
      const lines = rows
        .filter((row) => row.outputs[at] === 'takes')
        .map(({ values }) => columns.map((_one, index) => values[`outputs[${at}].columns[${index}].value`]))
        .map((cells) => `${cells.filter((cell) => typeof cell === 'string').join()}\n`);
      expect(lines.join('')).toBe(run.files[`${name}.csv`]);
    }
  });

  it('are given for every cell that does not depend on a faulty or endless one', async () => {
    const endless = '(() => { for (;;); })() as number';
    const job = withColumns('vars.bad', '', endless, '0.1 + 0.2', '9007199254740993 + orders.qty', 'orders.note');
    expect(columnsOf(await sampleOf(job), 6)).toEqual([
      undefined,
      undefined,
      { error: 'It does not end, or takes far too long.' },
      '0.3',
      '9007199254740996',
      'null',
    ]);
  });

  it('show a left join’s miss as nulls, and name a key that a unique lookup repeats', async () => {
    const outputs = [{ name: 'sales', columns: [{ name: 'name', value: 'customers.name' }] }];
    const files = { ...ORDER_FILES, 'customers.csv': `${ORDER_FILES['customers.csv']}12,Bo,se\n` };
    const sample = await sampleOf(ordersJob({ lookups: [{ ...JOINED, join: 'left' }], outputs }), { files });
    expect(sample.rows.map(({ lookups }) => lookups[0]?.matches)).toEqual([1, 2, 0]);
    expect(sample.rows[0]?.lookups[0]?.repeated).toBe('id = 12');
    expect(columnsOf(sample, 1, 2)).toEqual(['null']);
  });

  it('hide secrets', async () => {
    const job = { ...withColumns('"Bearer " + context.token'), context: { token: { type: 'string', secret: true } } };
    expect(columnsOf(await sampleOf(job, { secrets: { token: 'open sesame' } }), 1)).toEqual(['"Bearer ***"']);
  });

  it('are refused in a project that is not trusted', async () => {
    expect((await ask(withColumns('1'), { isTrusted: false })).status).toBe(403);
  });
});
