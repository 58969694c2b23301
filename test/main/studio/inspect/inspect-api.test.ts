import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Lane } from '../../../../model/trace.ts';
import { libraryData, libraryJoin, shopTotals, skewedSales } from '../../../renderer/partitioned-jobs.ts';
import { file, serveJob } from '../served-job.ts';

async function serve(...setup: Parameters<typeof serveJob>) {
  const served = await serveJob(...setup);
  const send = (route: string, request: object = {}, signal?: AbortSignal) =>
    served.send(`inspect/${route}`, { partitions: 2, ...request }, signal);
  return {
    folder: served.folder,
    send,
    json: async (route: string, request?: object) => (await send(route, request)).json(),
  };
}

function filtering(condition: string, context?: object) {
  const job = shopTotals();
  return { ...job, context, nodes: { ...job.nodes, total: { component: 'filter', condition } } };
}

const ids = (lanes: Lane[]) => lanes.map(({ rows }) => rows.map((row) => row.book_id));

it.each(['lanes', 'compare'])('%s does not send a query that could write', async (route) => {
  const job = shopTotals();
  const { columns } = job.nodes.readSales;
  const readSales = { component: 'read-db', url: 'sqlite:shop.db', query: 'pragma journal_mode = wal', columns };
  const { send } = await serve({ ...job, nodes: { ...job.nodes, readSales } }, {});
  const response = await send(route);
  expect([response.ok, await response.text()]).toEqual([false, expect.stringContaining('could change something')]);
});

describe('lanes', () => {
  it('gives both ends of every link, and what one partition gives, and writes nothing', async () => {
    const { json, folder } = await serve(libraryJoin, libraryData);
    const { books, borrowed } = (await json('lanes')).lanes.links;
    expect(ids(books.given)[0]).toEqual([4, 1, 7, 2, 8, 3, 5, 6]);
    expect(ids(books.taken)).toEqual([
      [4, 5, 7, 8],
      [1, 2, 3, 6],
    ]);
    expect(ids(borrowed.given)).toEqual([
      [4, 8],
      [1, 3],
    ]);
    expect(borrowed.alone.count).toBe(8);
    expect((await readdir(folder)).sort()).toEqual(['books.csv', 'loans.csv', file]);
  });

  it('counts all rows, and keeps only the first', async () => {
    const { json } = await serve(shopTotals(), skewedSales);
    const { taken } = (await json('lanes', { partitions: 4 })).lanes.links.sales;
    expect(taken.reduce((sum: number, { count }: Lane) => sum + count, 0)).toBe(20_000);
    expect(taken.map(({ rows }: Lane) => rows.length)).toEqual([100, 100, 100, 100]);
  });

  it('reports a failure in the job’s own names', async () => {
    const job = {
      ...libraryJoin,
      links: { ...libraryJoin.links, books: { ...libraryJoin.links.books, sort: [{ column: 'title' }] } },
    };
    const { json } = await serve(job, libraryData);
    expect((await json('lanes')).lanes.failure.message).toContain('books');
  });

  it('gives up on a run that outlasts the patience', async () => {
    const { json } = await serve(shopTotals(), skewedSales);
    expect(await json('lanes', { patienceMs: 1 })).toEqual({ lanes: null });
  });

  it('passes the secrets to the run, which hides them in the rows', async () => {
    const job = filtering('row.item === context.word', { word: { type: 'string', secret: true } });
    const { json } = await serve(job, { 'sales.csv': 'shop,item,qty\n1,pen,1\n2,ink,1\n' });
    const { lanes } = await json('lanes', { secrets: { word: 'ink' } });
    expect(lanes.links.totals.taken[0].rows).toEqual([{ shop: 2, item: '***', qty: 1 }]);
  });
});

it('compares one partition with many', async () => {
  const { json } = await serve(libraryJoin, libraryData);
  expect(await json('compare')).toMatchObject({
    verdict: 'different',
    firstParting: { link: 'borrowed', missing: { count: 4 } },
  });
});

describe.each(['lanes', 'compare'])('%s', (route) => {
  it('refuses an untrusted project, another folder, a job with errors and a count out of range', async () => {
    expect((await (await serve(libraryJoin, libraryData, { isTrusted: false })).send(route)).status).toBe(403);
    const { folder, send } = await serve(libraryJoin, libraryData);
    expect((await send(route, { folder: path.dirname(folder) })).status).toBe(409);
    expect((await send(route, { text: '{' })).status).toBe(400);
    expect((await send(route, { partitions: 1000 })).status).toBe(400);
  });

  it('ends the run when the request is dropped', async () => {
    const children: ChildProcess[] = [];
    const onChild = (message: unknown) => children.push(Reflect.get(Object(message), 'process'));
    subscribe('child_process', onChild);
    onTestFinished(() => void unsubscribe('child_process', onChild));
    const runs = () => children.filter(({ spawnargs }) => spawnargs.some((arg) => arg.startsWith('--trace')));

    // At 4 ms a row, the job would take a minute or more.
    const slowly = '((end) => { while (Date.now() < end); return true; })(Date.now() + 4 + row.qty % 1)';
    const { send } = await serve(filtering(slowly), {
      'sales.csv': `shop,item,qty\n${`1,${'x'.repeat(1000)},1\n`.repeat(30_000)}`,
    });
    const request = new AbortController();
    const answer = send(route, {}, request.signal).catch(() => 'dropped');
    await vi.waitFor(() => expect(runs()).not.toEqual([]), 30_000);
    request.abort();
    expect(await answer).toBe('dropped');
    await vi.waitFor(() => expect(runs().every((run) => (run.exitCode ?? run.signalCode) !== null)).toBe(true), 20_000);
  });
});
