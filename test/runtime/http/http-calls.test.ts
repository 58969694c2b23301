import { describe, expect, it } from 'vitest';
import { httpCalls } from '../../../runtime/http/http-calls.ts';
import { Variables } from '../../../runtime/run/variables.ts';
import { serve } from '../../support/echo-server.ts';
import { checkOf } from '../../support/run-job.ts';

/** Each row is its own call. */
async function send(rows, settings = {}, leavesWritersOut = false) {
  const [given, notes] = [[], []];
  const subjob = {
    totals: { read: 0, rejected: 0 },
    variables: new Variables([{ name: 'key', type: 'string', value: 's3cret', secret: true }]),
    stop: new AbortController().signal,
    leavesWritersOut,
    note: (_, note) => notes.push(note),
  };
  const port =
    (name) =>
    (_, ...values) =>
      given.push([name, ...values]);
  const ports = { onSuccess: port('out'), onFailure: port('failed'), onReject: port('reject') };
  const batches = [{ rows, positions: [] }];
  const calls = httpCalls(subjob, { node: 'call', method: 'GET', callFor: (row) => row, ...ports, ...settings });
  await calls.each({ pause: async () => undefined }, { next: async () => batches.shift() });
  return { given, notes };
}

describe('call-http', () => {
  it("escapes the query, leaves out nulls, and never fills in a row's text", async () => {
    const { url, seen } = await serve();
    const call = {
      url: `${url}/a?b=1`,
      query: [
        ['c', '${key}&'],
        ['d', null],
      ],
      headers: [
        ['X-A', '${key}'],
        ['X-B', null],
      ],
    };
    expect((await send([call], { token: '${key}' })).given).toEqual([
      ['out', 200, '{"url":"/a?b=1&c=%24%7Bkey%7D%26"}'],
    ]);
    expect(seen[0].headers).toMatchObject({ 'x-a': '${key}', authorization: 'Bearer s3cret' });
    expect(seen[0].headers).not.toHaveProperty('x-b');
  });

  it('gives the last answer to `failed`, and repeats only what is safe to repeat', async () => {
    const { url, seen } = await serve();
    const rows = [503, 500, 204].map((status) => ({ url: `${url}/status/${status}`, body: 'no s3cret' }));
    const { given } = await send(rows, { method: 'PATCH', retries: 1 });
    expect(given).toEqual([
      ['failed', 503, 'no ***'],
      ['failed', 500, 'no ***'],
      ['out', 204, ''],
    ]);
    expect(seen.map(({ url }) => url.slice(-3))).toEqual(['503', '503', '500', '204']);
  });

  it('rejects a row with no good answer, or else fails', async () => {
    const { url } = await serve();
    const rows = [
      { url: `${url}/status/404?key=1` },
      { url: null },
      { url, headers: [['X-A', 'a\nb']] },
      { url: `${url}/status/302` },
    ];
    expect((await send(rows, { onFailure: undefined })).given).toEqual([
      ['reject', `call: ${url}/status/404 answered 404 Not Found.`],
      ['reject', expect.stringContaining('is no web address')],
      ['reject', expect.stringContaining('line break')],
      ['out', 200, '{"url":"/moved"}'],
    ]);
    await expect(send(rows, { onFailure: undefined, onReject: undefined })).rejects.toThrow('answered 404');
  });

  it('sends only a GET where writers are left out', async () => {
    const { url, seen } = await serve();
    for (const method of ['POST', 'PUT', 'PATCH', 'DELETE']) {
      expect(await send([{ url }], { method, repeatable: true }, true)).toEqual({
        given: [],
        notes: [expect.stringContaining(`Only a real run sends a ${method}`)],
      });
    }
    await send([{ url }], {}, true);
    expect(seen.map(({ method }) => method)).toEqual(['GET']);
  });

  it.each([
    [{ body: '"a"' }, 'cannot be sent with GET'],
    [{ token: 'abc' }, 'must not be written in the job'],
    [{ responseColumn: 'status' }, 'status'],
    [{ url: 'row.id' }, 'row'],
  ])('refuses %j', (settings, words) => {
    const job = { millrace: 1, nodes: { call: { component: 'call-http', url: '"http://127.0.0.1"', ...settings } } };
    expect(checkOf(job).outline.diagnostics).toMatchObject([
      { severity: 'error', message: expect.stringContaining(words) },
    ]);
  });
});
