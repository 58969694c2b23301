import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { earlierRuns, historyFileOf, rememberRun } from '../../../../main/studio/runs/run-history.ts';
import { revisionOf } from '../../../../main/studio/runs/runs.ts';
import { cpuPercents, newRecord, recorded } from '../../../../model/run-record.ts';
import { orderData, orderJob, orderJobWith } from '../../../support/order-job.ts';
import { file, serveJob } from '../served-job.ts';

const record = (id: number) => newRecord({ id: String(id), startedAt: new Date(id).toISOString(), revision: 'a' });

async function reportOf(response: Response) {
  const messages = (await response.text())
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return messages.find(({ kind }) => kind === 'finished').report;
}

describe('a run in the studio', () => {
  it('is of the same revision after a note is edited, and of another after a setting is', () => {
    const revision = (path: string, text: string) =>
      revisionOf(
        JSON.stringify({
          millrace: 1,
          nodes: { save: { component: 'write-csv', path } },
          notes: [{ text, at: [0, 0], size: [200, 80] }],
        }),
      );
    expect(revision('a.csv', 'Nightly')).toBe(revision('a.csv', 'Weekly'));
    expect(revision('a.csv', 'Nightly')).not.toBe(revision('b.csv', 'Nightly'));
  });

  it('reports its rejects, stages and usage, and joins the history', async () => {
    const { send, json } = await serveJob(orderJob, orderData);
    const report = await reportOf(await send('run'));
    expect(report.rejects).toMatchObject({ bad: [{ line: 4, text: 'three,Bonn,1' }] });
    expect(report.stages.map(({ name }: { name: string }) => name)).toContain('readOrders');
    expect(report.usage.memoryBytes).toBeGreaterThan(1e6);
    expect((await json('history')).runs).toMatchObject([
      { status: 'succeeded', rows: { read: 7, rejected: 1 }, links: { sales: [4] }, stages: report.stages },
    ]);
  });

  it('gives the row that failed in any partition, and keeps it and secrets out of the history', async () => {
    const rest = { context: { word: { type: 'string', secret: true } }, parallel: { partitions: 2 } };
    const job = orderJobWith({ total: { component: 'filter', condition: '1 / (row.id - 2) < 9' } }, {}, rest);
    const { send, folder } = await serveJob(job, orderData);
    const { failure } = await reportOf(await send('run', { secrets: { word: 'FR' } }));
    expect(failure).toMatchObject({ node: 'total', row: { id: 2, land: '***', price: 5 } });
    const kept = await readFile(historyFileOf(path.join(folder, file)), 'utf8');
    expect(kept).toContain('"failed"');
    expect(kept).not.toMatch(/FR|"row"/);
  });
});

describe('the history', () => {
  it('keeps the last twenty runs of each job, also if they end together', async () => {
    await Promise.all(Array.from({ length: 23 }, (_unused, id) => rememberRun('/many.job.json', record(id))));
    const ids = (await earlierRuns('/many.job.json')).map(({ id }) => Number(id));
    expect(ids).toEqual(Array.from({ length: 20 }, (_unused, at) => 22 - at));
    expect(await earlierRuns('/other.job.json')).toEqual([]);
  });

  it.each([
    ['{"version":1,"ru', ['2']],
    ['{"version":2,"runs":[]}', ['2']],
    [JSON.stringify({ version: 1, runs: [{ id: 7 }, record(1)] }), ['2', '1']],
  ])('goes on after a damaged file %#', async (text, ids) => {
    const stored = historyFileOf('/damaged.job.json');
    await mkdir(path.dirname(stored), { recursive: true });
    await writeFile(stored, text);
    await rememberRun('/damaged.job.json', record(2));
    expect((await earlierRuns('/damaged.job.json')).map(({ id }) => id)).toEqual(ids);
  });

  it('thins the points of a long run, and keeps its peak of memory and its rate of CPU', () => {
    let long = record(0);
    for (let tick = 0; tick < 2000; tick++) {
      const usage = { cpuMs: tick * 100, memoryBytes: tick === 33 ? 900 : 1 };
      long = recorded(long, { kind: 'progress', progress: { ...long, elapsedMs: tick * 200, usage } });
    }
    expect(long.usage).toHaveLength(300);
    expect(Math.max(...long.usage.map(({ memoryBytes }) => memoryBytes))).toBe(900);
    expect(new Set(cpuPercents(long.usage))).toEqual(new Set([null, 50]));
  });
});
