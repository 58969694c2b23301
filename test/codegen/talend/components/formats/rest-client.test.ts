import { describe, expect, it } from 'vitest';
import { serve } from '../../../../support/echo-server.ts';
import { checkOf } from '../../../../support/run-job.ts';
import { imported, refusalOf } from '../../import-job.ts';
import { connect, context, item, java, node, rowsNode, schema, tag } from '../../item.ts';
import { queries, runSaved, saved } from './parts.ts';

const RESPONSE = ['statusCode Integer', 'body Document', 'string'];
const FAULT = ['errorCode Integer', 'errorMessage'];
const pairs = (values) => Object.entries(values).map(([name, VALUE]) => ({ NAME: java(name), VALUE }));
const client = (number, settings) =>
  node(
    `tRESTClient_${number}`,
    {
      URL: 'context.base',
      ACCEPT_TYPE: 'application/json',
      CONTENT_TYPE: 'application/json',
      CONVERT_RESPONSE_TO_DOM: false,
      ...settings,
    },
    schema(['body Document', 'string']),
    schema(RESPONSE, 'RESPONSE'),
    schema(FAULT, 'FAULT'),
  );

describe('tRESTClient', () => {
  it('calls once or for each row, and gives answers and faults', async () => {
    const { url, seen } = await serve();
    const columns = [['path', 'url']];
    const { lines } = await runSaved(
      [
        context({ base: url }),
        client(1, { PATH: '"/a b"', QUERY: pairs({ n: '1 + 1', api_key: '"written-key"' }) }),
        node(
          'tExtractJSONFields_1',
          { READ_BY: 'JSONPATH', JSONFIELD: 'string', JSON_LOOP_QUERY: '"$"', MAPPING_4_JSONPATH: queries(columns) },
          schema(['path']),
        ),
        connect('tRESTClient_1', 'tExtractJSONFields_1', 'row1', 'RESPONSE'),
        ...saved('tExtractJSONFields_1', 1, ['path']),
        rowsNode('tFixedFlowInput_1', ['code Integer', 'string'], ['201;{"a":"${x}"}', '404;{}', '302;{}']),
        client(2, {
          METHOD: 'PUT',
          PATH: '"status/" + row2.code',
          NEED_AUTH: true,
          AUTH_USERNAME: '"ann"',
          AUTH_PASSWORD: 'enc:abc',
        }),
        connect('tFixedFlowInput_1', 'tRESTClient_2', 'row2'),
        ...saved('tRESTClient_2', 2, RESPONSE, 'RESPONSE'),
        ...saved('tRESTClient_2', 3, FAULT, 'FAULT'),
        client(3, {
          METHOD: 'POST',
          CONTENT_TYPE: 'FORM',
          PATH: '"status/500"',
          QUERY: pairs({ q: '"a&b"' }),
          DIE_ON_ERROR: false,
        }),
      ],
      { args: ['--set', 'tRESTClient_1_api_key=given-key', '--set', 'tRESTClient_2_password=given-word'] },
    );
    expect([1, 2, 3].map(lines)).toEqual([
      ['/a%20b?n=2&api_key=given-key'],
      ['201;;{"a":"${x}"}'],
      ['404;{}', '302;{}'],
    ]);
    expect(seen.map(({ method }) => method)).toEqual(['GET', 'PUT', 'PUT', 'PUT', 'POST']);
    expect(seen[1].headers).toMatchObject({
      'content-type': 'application/json',
      authorization: `Basic ${btoa('ann:given-word')}`,
    });
    expect(seen[4].body).toBe('q=a%26b');
  });

  it('keeps keys and tokens out of the job', () => {
    const { job, remarks } = imported(
      item(
        context({ base: 'http://127.0.0.1', held: 'hush-1' }),
        client(1, {
          URL: '"http://127.0.0.1/?q=1&appid=hush-2"',
          HEADERS: pairs({ Authorization: '"Bearer hush-3"', 'X-Key': 'context.held' }),
        }),
        client(2, {
          URL: 'context.base + "/?token=hush-4&n=" + context.base',
          NEED_AUTH: true,
          AUTH_TYPE: 'OAUTH2_BEARER',
          AUTH_BEARER_TOKEN: '"hush-5"',
        }),
      ),
    );
    expect(remarks.filter(({ kind }) => kind === 'todo')).toEqual([]);
    expect(JSON.stringify(job)).not.toContain('hush');
    expect(job.nodes.tRESTClient_1.url).toBe('"http://127.0.0.1/?q=1&appid=" + context.tRESTClient_1_appid');
    expect(Object.values(job.context).filter(({ secret }) => secret)).toHaveLength(5);
  });

  it('takes rows from a map whose Document is blank, and prints a Document as text', () => {
    const entry = (name, type, expression) => tag('mapperTableEntries', { name, type, expression, nullable: true });
    const tables = tag(
      'nodeData',
      {},
      tag('outputTables', { name: 'sent' }, entry('body', 'id_Document'), entry('string', 'id_String', 'row1.text')),
      tag('inputTables', { name: 'row1' }, entry('text', 'id_String')),
    );
    const { job, remarks } = imported(
      item(
        context({ base: 'http://127.0.0.1' }),
        rowsNode('tFixedFlowInput_1', ['text'], ['{}']),
        node('tMap_1', {}, schema(['body Document', 'string'], 'FLOW', 'sent'), tables),
        client(1, { METHOD: 'POST', CONVERT_RESPONSE_TO_DOM: true }),
        node('tLogRow_1', {}, schema(RESPONSE)),
        connect('tFixedFlowInput_1', 'tMap_1', 'row1'),
        connect('tMap_1', 'tRESTClient_1', 'sent'),
        connect('tRESTClient_1', 'tLogRow_1', 'row2', 'RESPONSE'),
      ),
    );
    expect(remarks.filter(({ kind, origin }) => kind === 'todo' || origin === 'tRESTClient_1')).toMatchObject([
      { kind: 'note', text: expect.stringContaining('printed as it came') },
    ]);
    expect(checkOf(job).outline.diagnostics.filter(({ severity }) => severity !== 'hint')).toEqual([]);
    expect(job.nodes.tRESTClient_1).toMatchObject({ component: 'call-http', body: 'row.string' });
  });

  it('refuses an answer that is read as a Document', () => {
    const parts = [
      context({ base: '' }),
      client(1, { CONVERT_RESPONSE_TO_DOM: true }),
      ...saved('tRESTClient_1', 1, RESPONSE, 'RESPONSE'),
    ];
    expect(refusalOf(...parts)).toContain('as a Document');
  });
});
