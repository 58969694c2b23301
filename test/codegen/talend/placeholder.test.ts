import { expect, it } from 'vitest';
import { checkJob } from '../../../codegen/pipeline.ts';
import { readItem } from '../../../codegen/talend/item/read-item.ts';
import { maskOf } from '../../../codegen/talend/original/masking.ts';
import { imported } from './import-job.ts';
import { context, item, node, tag } from './item.ts';
import { unknown } from './project/sample-project.ts';

const originalOf = (settings, ...more) =>
  imported(item(node('tOther_1', settings, ...more))).job.nodes.tOther_1.original;

it('stops the job, and has the nodes after it checked against its columns', () => {
  const { job } = imported(unknown());
  job.nodes.keep = { component: 'filter', condition: 'row.idd === row.id' };
  job.nodes.show = { component: 'log-rows' };
  Object.assign(job.links, { a: { from: 'tSAPInput_1.row1', to: 'keep' }, b: { from: 'keep', to: 'show' } });
  const { outline, plan } = checkJob(JSON.stringify(job));
  expect(plan).toBeUndefined();
  expect(outline.diagnostics.map(({ node, message }) => [node, message])).toEqual([
    ['tSAPInput_1', expect.stringContaining('is a placeholder')],
    ['keep', expect.stringContaining('idd')],
  ]);
});

it("keeps settings, code and a map's tables, without what only served the editor", () => {
  const entry = (name, expression?) => tag('mapperTableEntries', { name, expression, type: 'id_String' });
  const tables = tag(
    'nodeData',
    {},
    tag('outputTables', { name: 'out', expressionFilter: 'a.n > 1', sizeState: 'MAXIMIZED' }, entry('n', 'My.f(a.n) ')),
    tag('inputTables', { name: 'a', innerJoin: true }, entry('n')),
  );
  const settings = { QUERY: '"select *\r\nfrom t"', TRIM: true, SORT: false, LABEL: 'x', KEYS: [{ COLUMN: 'n' }] };
  expect(originalOf(settings, tables).split('\n')).toEqual([
    ...['tOther', 'QUERY:', '  "select *', '  from t"', 'TRIM = true', 'KEYS:', '  COLUMN = n', ''],
    ...[
      'Input a  [innerJoin]',
      '  n  [String]',
      'Output out  [expressionFilter: a.n > 1]',
      '  n = My.f(a.n)  [String]',
    ],
  ]);
});

it('keeps no password of a setting, a header or a newer component', () => {
  const stored = (name, storedValue, flags?) => ({ name, storedValue, flags });
  const original = originalOf({
    PASS: '"s3cr3t-1"',
    CLIENT_SECRET: 'context.key',
    TOKEN: 'globalMap.get("start") + "s3cr3t-4"',
    HEADERS: [
      { NAME: '"X-Api-Key"', VALUE: '"s3cr3t-2"' },
      { NAME: '"Accept"', VALUE: '"text/csv"' },
    ],
    PROPERTIES: JSON.stringify({ a: stored('sql', 'select 1'), b: [stored('key', 's3cr3t-3', ['ENCRYPT'])] }),
    CODE: 'connect("s3cr3t-1");',
  });
  expect(original).not.toContain('s3cr3t');
  for (const kept of ['context.key', 'text/csv', 'sql = select 1']) expect(original).toContain(kept);
});

const mask = maskOf(readItem(item(context({ login: ['Password', 'open sesame'] })), 'job'));

it.each([
  '"https://ann:§@example.org/a"',
  '"https://ann:" + "§" + "@example.org"',
  '"https://example.org/?q=1&api_key=§&page=2"',
  '"https://example.org/?key=" + "§"',
  '"jdbc:sqlserver://h;user=a;password=§;encrypt=true"',
  '"jdbc:oracle:thin:scott/§@h:1521:x"',
  'c.setRequestProperty("Authorization", "§");',
  '"Bearer " + "§"',
  '"{\\"user\\": \\"a\\", \\"password\\": \\"§\\"}"',
  '{"client_secret": "§"}',
  'String dbPassword = "§";',
  'source.setPassword("§");',
  'DriverManager.getConnection(url, "ann", "§");',
  '"create user a identified by \'§\'"',
  '"<wsse:Password>§</wsse:Password>"',
  '"curl -u ann:§ example.org"',
  '"mysqldump -u a -p§ shop"',
  'The password: § is for tests',
])('hides the secret in %s', (text) => {
  expect(mask(text.replace('§', 'Xy7.zzy'))).toBe(text.replace('§', '***'));
});

it("hides the job's own passwords anywhere, and leaves what only names one", () => {
  expect(mask('say("open sesame")')).toBe('say("***")');
  const harmless = [
    'out.password = row1.password;',
    '"select token from t where password = ? and passed = 1"',
    '"a?token=" + context.token + "&b=1"',
    '(String) globalMap.get("token"), "x"',
    'Basic validation of the rows',
  ];
  expect(harmless.map(mask)).toEqual(harmless);
});
