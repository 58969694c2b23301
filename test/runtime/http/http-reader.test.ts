import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { AnyRow } from '../../../model/values/column.ts';
import { askedWait } from '../../../runtime/http/http-fault.ts';
import { httpReader } from '../../../runtime/http/http-reader.ts';
import { inferHttp, previewHttp } from '../../../runtime/infer/http/http-source.ts';
import type { RecordReject } from '../../../runtime/records/record-pass.ts';
import type { Stage, Subjob } from '../../../runtime/run/subjob.ts';
import { Variables } from '../../../runtime/run/variables.ts';
import { columns } from '../../support/job-parts.ts';

type Reply =
  | string
  | Buffer
  | [status: number, headers: Record<string, string>, body?: string]
  | ((response: ServerResponse) => void);

/** Gives the replies in order, and the last one from then on. */
async function serve(...replies: Reply[]) {
  const seen: { url?: string; method?: string; headers: IncomingHttpHeaders; body: string }[] = [];
  const server = createServer(async (request, response) => {
    const reply = replies[seen.length] ?? replies.at(-1);
    seen.push({ url: request.url, method: request.method, headers: request.headers, body: await text(request) });
    if (typeof reply === 'function') reply(response);
    else if (Array.isArray(reply)) response.writeHead(reply[0], reply[1]).end(reply[2]);
    else response.end(reply);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    seen,
    urls: () => seen.map(({ url }) => url),
  };
}

async function read(
  settings: { url: string; [name: string]: unknown },
  values: Record<string, string> = {},
  stop = new AbortController().signal,
) {
  const [ids, rejects, notes]: [unknown[], RecordReject[], string[]] = [[], [], []];
  const all = Object.entries({ key: 's3cr/et', ...values }).map(([name, value]) => ({
    name,
    value,
    type: 'string',
    secret: name === 'key',
  }));
  const subjob = {
    totals: { read: 0, rejected: 0 },
    variables: new Variables(all),
    stop,
    leavesWritersOut: settings.isTrace,
    note: (_: string, note: string) => notes.push(note),
  };
  const reader = httpReader<AnyRow>(subjob as unknown as Subjob, {
    node: 'load',
    columns: columns('id int'),
    ...settings,
  });
  await reader.each(
    { pause: async () => undefined } as Stage,
    ({ id }) => ids.push(id),
    (reject) => rejects.push(reject),
  );
  return { ids, rejects, notes };
}

const list = (...ids: unknown[]) => JSON.stringify(ids.map((id) => ({ id })));
const page = (ids: unknown[], rest = '') => `{"data":${list(...ids)}${rest && `,${rest}`}}`;
const NOW = { 'retry-after': '0' };

describe('a request', () => {
  it('keeps the text of variables as text', async () => {
    const { url, seen } = await serve(gzipSync(list(1)));
    const settings = {
      url: '${base}/u/${v}?a=${v}',
      query: [{ name: 'b c', value: '${v}' }],
      body: '{"q":"${v}","r":${v}}',
      token: '${key}',
    };
    expect((await read(settings, { base: `${url}/v1/`, v: 'a/b&"#' })).ids).toEqual([1]);
    const escaped = 'a%2Fb%26%22%23';
    expect(seen).toMatchObject([
      {
        method: 'POST',
        url: `/v1/u/${escaped}?a=${escaped}&b%20c=${escaped}`,
        headers: { authorization: 'Bearer s3cr/et' },
      },
    ]);
    expect(JSON.parse(seen[0]?.body ?? '')).toEqual({ q: 'a/b&"#', r: 'a/b&"#' });
    await expect(read({ url: `${url}/a/\${v}` }, { v: '..' })).rejects.toThrow('in its path');
    await expect(read({ url: 'http://127.0.0.1:${v}/' }, { v: `${new URL(url).port}/x` })).rejects.toThrow(
      'no host or port',
    );
    await expect(read({ url, headers: [{ name: 'X', value: '${v}' }] }, { v: 'a\r\nY: b' })).rejects.toThrow(
      'line break',
    );
    expect(seen).toHaveLength(1);
  });

  it('takes no credentials to another origin', async () => {
    const other = await serve(list(1), list(2));
    const { url, seen } = await serve(
      [302, { location: '/b' }],
      [307, { location: other.url }],
      [200, { link: `<${other.url}>; rel=next` }, list(3)],
    );
    const settings = {
      url,
      user: 'me',
      password: '${key}',
      headers: [{ name: 'X-Key', value: '${key}' }],
      paging: { by: 'link-header' },
    };
    expect([(await read(settings)).ids, (await read(settings)).ids]).toEqual([[1], [3, 2]]);
    expect(seen[1]?.headers).toMatchObject({ authorization: `Basic ${btoa('me:s3cr/et')}`, 'x-key': 's3cr/et' });
    for (const { headers } of other.seen)
      expect([headers.authorization, headers['x-key']]).toEqual([undefined, undefined]);
    await expect(read(await serve([302, { location: '/' }]))).rejects.toThrow('more than 20 times');
  });

  it('is a POST in a preview only if that just reads', async () => {
    const { url, seen } = await serve(list(1));
    await expect(read({ url, body: '{}', isTrace: true })).rejects.toThrow('set "repeatable"');
    expect((await read({ url, body: '{}', isTrace: true, repeatable: true })).ids).toEqual([1]);
    expect(seen).toHaveLength(1);
  });

  it('does not take a failure with a status of success for no records', async () => {
    const failed = await serve('{"data":null,"errors":[{"message":"bad s3cr/et"}]}');
    await expect(read({ ...failed, records: 'data.users' })).rejects.toThrow(/error in place of records.*bad \*\*\*/);
    const paged = { records: 'data', paging: { by: 'page' } };
    const limited = await serve(page([1]), '{"data":null,"error":"slow down"}');
    await expect(read({ ...limited, ...paged })).rejects.toThrow('(page 2) has an error in place of records');
    for (const last of [page([], '"error":"no more"'), '{"data":null,"errors":[],"error":false}']) {
      expect((await read({ ...(await serve(page([1]), last)), ...paged })).ids).toEqual([1]);
    }
    await expect(read(await serve([202, {}]))).rejects.toThrow('202 Accepted');
    expect((await read(await serve([206, {}, list(1)]))).notes).toEqual([expect.stringContaining('"paging"')]);
  });

  it('shows no secret', async () => {
    const { url } = await serve([401, {}, `bad ${btoa('me:s3cr/et')} s3cr/et`], list('s3cr/et'));
    const settings = { url: `${url}/\${key}/x?k=\${key}`, user: 'me', password: '${key}' };
    await expect(read(settings)).rejects.toThrow(`${url}/***/x answered 401 Unauthorized (bad *** ***). Check "token"`);
    expect((await read(settings)).rejects).toMatchObject([
      { file: `${url}/***/x`, text: '{"id":"***"}', error: '"***" is not a number' },
    ]);
  });
});

describe('paging', () => {
  it.each<[object, Reply[], string[]]>([
    [
      { by: 'link-header' },
      [[200, { link: '</z>; title="a, rel=next"; rel="last", </n?a=1,2>; rel="next"' }, page([1, 2])], page([3])],
      ['/', '/n?a=1,2'],
    ],
    [
      { by: 'next-url', next: 'links.next' },
      [page([1, 2], '"links":{"next":"?p=2"}'), page([3], '"links":{"next":null}')],
      ['/', '/?p=2'],
    ],
    [
      { by: 'cursor', next: 'c' },
      [page([1, 2], '"c":"a+b"'), page([], '"c":9007199254740993'), page([3])],
      ['/', '/?cursor=a%2Bb', '/?cursor=9007199254740993'],
    ],
    [
      { by: 'cursor', next: 'data[*].id', parameter: 'after', more: 'more' },
      [page([1, 2], '"more":true'), page([3], '"more":false')],
      ['/', '/?after=2'],
    ],
    [{ by: 'page' }, [page([1, 2], '"n":1'), page([3]), '{"n":3}'], ['/?page=1', '/?page=2', '/?page=3']],
    [{ by: 'page', first: 0 }, [page([1, 2, 3]), [404, {}]], ['/?page=0', '/?page=1']],
    [{ by: 'page', pageCount: 'n' }, [page([1, 2], '"n":2'), page([3], '"n":2')], ['/?page=1', '/?page=2']],
    [
      { by: 'offset', total: 'header:X-Total' },
      [
        [200, { 'x-total': '3' }, page([1, 2])],
        [200, { 'x-total': '3' }, page([3])],
      ],
      ['/?offset=0', '/?offset=2'],
    ],
    // Offsets that count from 1, and then from 0.
    [
      { by: 'offset', first: 11, total: 't' },
      [page([1, 2], '"t":13'), page([3], '"t":13')],
      ['/?offset=11', '/?offset=13'],
    ],
    [
      { by: 'offset', first: 10, total: 't' },
      [page([1, 2, 3], '"t":13'), page([], '"t":13')],
      ['/?offset=10', '/?offset=13'],
    ],
    [{ by: 'page', first: 2, total: 't' }, [page([1, 2, 3], '"t":6'), page([], '"t":6')], ['/?page=2', '/?page=3']],
    [
      { by: 'offset', first: 3, pageCount: 'n' },
      [page([1, 2, 3], '"n":3'), page([], '"n":3')],
      ['/?offset=3', '/?offset=6'],
    ],
    [{ by: 'page', first: 4, pageCount: 'n' }, [page([1, 2], '"n":5'), page([3], '"n":5')], ['/?page=4', '/?page=5']],
  ])('goes by %j', async (paging, replies, urls) => {
    const server = await serve(...replies);
    expect((await read({ url: server.url, records: 'data', paging })).ids).toEqual([1, 2, 3]);
    expect(server.urls()).toEqual(urls);
  });

  it('puts the cursor into a body', async () => {
    const { url, seen } = await serve(page([1], '"c":"12"'), page([2]));
    await read({ url, records: 'data', body: '{"after":{{page}}}', paging: { by: 'cursor', next: 'c' } });
    expect(seen.map(({ body }) => body)).toEqual(['{"after":null}', '{"after":"12"}']);
  });

  it('keeps one decimal mark for all pages', async () => {
    const { url, seen } = await serve(list('1,234', '0,5'), list('1.234'), list());
    expect((await read({ url, columns: columns('id decimal(9,3)'), paging: { by: 'page' } })).ids).toEqual([
      1.234, 0.5, 1234,
    ]);
    expect(seen).toHaveLength(3);
  });

  it.each<[object, Reply[], string]>([
    [{ by: 'page' }, [page([1], '"t":1'), page([1], '"t":2')], 'same records as page 1'],
    [{ by: 'next-url', next: 'n' }, [page([1], '"n":"/b"'), page([2], '"n":"/"')], 'leads back to page 1'],
    [{ by: 'cursor', next: 'n', maxPages: 1 }, [page([1], '"n":"b"')], '"maxPages" allows 1'],
    [{ by: 'cursor', next: 'nextToken' }, [page([1], '"next_token":"b"')], 'The nearest is `next_token`'],
    [{ by: 'offset', total: 't' }, [page([1], '"t":5'), page([], '"t":5')], 'only 1 of the 5 records'],
    [{ by: 'offset', first: 2, total: 't' }, [page([1], '"t":5'), page([], '"t":5')], 'only 1 of the 5 records'],
    [{ by: 'offset', total: 't' }, [page([1], '"t":5'), '{}'], 'only 1 of the 5 records'],
    [{ by: 'page' }, [page([1]), '{"message":"slow down"}'], '(page 2) has nothing at `data`'],
  ])('by %j fails, and does not stop in silence %#', async (paging, replies, message) => {
    await expect(read({ url: (await serve(...replies)).url, records: 'data', paging })).rejects.toThrow(message);
  });
});

describe('faults', () => {
  const broken: Reply = (response) => response.write('{"id":1}\n{"id":2}\n', () => response.destroy());

  it('are retried, with no row doubled', async () => {
    const { url } = await serve(broken, [429, NOW], [500, NOW], [408, NOW], '{"id":1}\n{"id":2}\n{"id":3}');
    const { ids, notes } = await read({ url });
    expect(ids).toEqual([1, 2, 3]);
    expect(notes.slice(0, 2)).toEqual([
      `${url} broke off the connection. Trying again in 0.5 s.`,
      `${url} answered 429 Too Many Requests. Trying again in 0 s.`,
    ]);
  });

  it.each<[Reply, object, string, number]>([
    [[503, NOW], { retries: 2, method: 'POST' }, 'the last of 3 tries', 3],
    [[500, NOW], { method: 'POST' }, 'not sent again', 1],
    [[500, NOW], { method: 'POST', repeatable: true, retries: 1 }, 'the last of 2 tries', 2],
    [[400, {}, 'no such field'], {}, '400 Bad Request (no such field)', 1],
    [[429, { 'retry-after': '3601' }], {}, 'the longest is 3600 s', 1],
    [[200, { 'content-length': '99', connection: 'close' }, '{"id":1}\n'], { retries: 0 }, 'broke off', 1],
  ])('such as %j end the tries with %j', async (reply, settings, message, tries) => {
    const { url, seen } = await serve(reply);
    await expect(read({ url, ...settings })).rejects.toThrow(message);
    expect(seen).toHaveLength(tries);
  });

  it.each<Reply>([() => undefined, (response) => response.write('[')])('include silence %#', async (reply) => {
    await expect(read({ url: (await serve(reply)).url, timeout: 0.1, retries: 0 })).rejects.toThrow(
      'for 0.1 s. If it is only slow',
    );
  });

  it.each<Reply>([() => undefined, [429, { 'retry-after': '3000' }]])(
    'are not waited out after a cancel %#',
    async (reply) => {
      await expect(read(await serve(reply), {}, AbortSignal.timeout(100))).rejects.toMatchObject({
        name: 'TimeoutError',
      });
    },
  );

  it.each(['Sun, 06 Nov 1994 08:49:37 GMT', 'Sunday, 06-Nov-94 08:49:37 GMT', 'Sun Nov  6 08:49:37 1994'])(
    'may ask for a wait until %s',
    (date) => {
      expect(askedWait(new Headers({ 'retry-after': date, date: 'Sun, 06 Nov 1994 08:49:30 GMT' }))).toBe(7000);
    },
  );
});

it('infers and previews from one request each', async () => {
  const { url, seen } = await serve([200, { link: '</n>; rel="next"' }, page([1, 2])]);
  const { columns: found, settings } = await inferHttp({ url }, String);
  expect([found, settings]).toEqual([columns('id int'), { records: 'data', paging: { by: 'link-header' } }]);
  expect(await previewHttp({ url, ...settings }, found, String)).toMatchObject({ sample: { rows: 2, isWhole: false } });
  expect(seen).toHaveLength(2);
});
