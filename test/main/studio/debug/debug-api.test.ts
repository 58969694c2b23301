import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { readdir } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { DebugMessage, Pause, Step } from '../../../../model/debug.ts';
import { numbered, orderData, orderJob, orderJobWith } from '../../../support/order-job.ts';
import { file, serveJob } from '../served-job.ts';

async function debug(job: object, start: object = {}, data = orderData) {
  const { send, folder } = await serveJob(job, data);
  const page = new AbortController();
  const response = await send('inspect/debug/start', { step: 'link', breakpoints: {}, ...start }, page.signal);
  if (!response.ok || response.body === null) throw new Error(await response.text());
  const input = Readable.fromWeb(response.body);
  const reader = createInterface({ input }).on('error', () => undefined);
  const lines = reader[Symbol.asyncIterator]();
  let id = '';

  async function until<Kind extends DebugMessage['kind']>(kind: Kind): Promise<Extract<DebugMessage, { kind: Kind }>> {
    for (;;) {
      const message = JSON.parse((await lines.next()).value);
      if (message.kind === 'started') id = message.id;
      if (message.kind === kind) return message;
      if (message.kind === 'ended') throw new Error(`It ended: ${message.failure?.message}`);
    }
  }
  const paused = async () => (await until('paused')).pause;
  const order = (route: string, request: object) => send(`inspect/debug/${route}`, { id, ...request });
  const step = async (how: Step) => (await order('step', { step: how }), paused());
  return { folder, page, until, paused, order, step };
}

const wayOf = ({ trail }: Pause) => trail.map(({ link, row }) => [link, row && Object.values(row)]);

describe('the debugger', () => {
  it('steps a row over its links, shows what its lookup found, and writes nothing', async () => {
    const { paused, step, order, until, folder } = await debug(orderJob);
    expect(wayOf(await paused())).toEqual([['orders', [1, 'Bonn', 0.1]]]);
    expect(wayOf(await step('link'))).toEqual([
      ['orders', [1, 'Bonn', 0.1]],
      ['cities', ['Bonn', 'DE']],
      ['sales', [1, 'DE', 0.2]],
    ]);
    expect(wayOf(await step('row'))).toEqual([['orders', [2, 'Lyon', 2.5]]]);
    expect(await step('row')).toMatchObject({ link: 'bad', previous: [{}, {}, { link: 'sales' }] });
    expect((await step({ to: 'sales' })).trail[1]).toEqual({ link: 'cities', matches: 0 });
    expect(await step({ to: 'totals' })).toMatchObject({ trail: [{ row: { sum: 8 } }], counts: { sales: 4 } });
    await order('step', { step: 'continue' });
    expect((await until('ended')).failure).toBeUndefined();
    expect((await readdir(folder)).sort()).toEqual(['cities.csv', 'orders.csv', file]);
  });

  it('breaks where a condition holds in exact numbers, and takes new breakpoints while paused', async () => {
    const breakpoints = { orders: 'row.price + 0.2 === 0.3' };
    const { paused, step, order } = await debug(orderJob, { step: 'continue', breakpoints });
    expect(await paused()).toMatchObject({ reason: 'breakpoint', trail: [{ row: { id: 1 } }] });
    await order('breakpoints', { breakpoints: { sales: '1 / (row.id - 4) > 5' } });
    expect(await step('continue')).toMatchObject({ link: 'sales', error: expect.stringContaining('zero') });
  });

  it('stops in the loading of a lookup only at a breakpoint', async () => {
    const { paused, step } = await debug(orderJob, { step: 'continue', breakpoints: { cities: '' } });
    expect(wayOf(await paused())).toEqual([['cities', ['Bonn', 'DE']]]);
    expect(wayOf(await step('link'))).toEqual([['cities', ['Lyon', 'FR']]]);
  });

  it('takes a row up again after the sort on its link', async () => {
    const orders = { ...orderJob.links.orders, sort: [{ column: 'id', order: 'desc' }] };
    const { paused } = await debug(orderJobWith({}, { orders }), { step: { to: 'sales' } });
    expect((await paused()).trail.map(({ row }) => row?.id)).toEqual([5, undefined, 5]);
  });

  it('can be paused while it runs', async () => {
    const slow = '(() => { const end = Date.now() + 5; while (Date.now() < end); return true; })()';
    const data = { ...orderData, 'orders.csv': numbered('id,city,price', 20_000, (at) => `${at},Bonn,1`) };
    const job = orderJobWith({ total: { component: 'filter', condition: slow } });
    const { until, step } = await debug(job, { step: 'continue' }, data);
    await until('running');
    expect((await step('link')).reason).toBe('step');
  });

  it('ends with the way of the row that failed, and masks secrets', async () => {
    const context = { word: { type: 'string', secret: true } };
    const job = orderJobWith({ total: { component: 'filter', condition: '1 / (row.id - 2) < 9' } }, {}, { context });
    const { until } = await debug(job, { step: 'continue', secrets: { word: 'Lyon' } });
    expect((await until('through')).view.trail[0]?.row).toEqual({ id: 2, city: '***', price: 2.5 });
    expect((await until('ended')).failure).toMatchObject({ node: 'total' });
  });

  it('ends its process when the page goes', async () => {
    const children: ChildProcess[] = [];
    const note = (message: unknown) => void children.push(Reflect.get(Object(message), 'process'));
    subscribe('child_process', note);
    onTestFinished(() => void unsubscribe('child_process', note));
    const { paused, page } = await debug(orderJob);
    await paused();
    const child = children.find(({ spawnargs }) => spawnargs.some((word) => word.startsWith('--trace')));
    expect(child?.exitCode).toBeNull();
    page.abort();
    await vi.waitFor(() => expect(child?.exitCode ?? child?.signalCode).not.toBeNull(), 20_000);
  });

  it('checks a condition without trust, and starts only with it', async () => {
    const { json, send } = await serveJob(orderJob, orderData, { isTrusted: false });
    const faultOf = async (condition: string) =>
      (await json('inspect/debug/condition', { link: 'orders', condition })).fault;
    expect(await faultOf('row.id > 1')).toBeNull();
    expect(await faultOf('row.prise > 1')).toContain('price');
    expect((await send('inspect/debug/start', { step: 'link', breakpoints: {} })).status).toBe(403);
  });
});
