import path from 'node:path';
import { expect, it } from 'vitest';
import { sqliteDatabase } from '../../../runtime/db/test-database.ts';
import { imported, jobOf, todosOf } from '../import-job.ts';
import { context, fileNode, item, node, rowsNode, schema, tag } from '../item.ts';
import { get, links, loop, oneRow, put, runTold, warn } from './parts.ts';

it('makes variables of a context, and an environment of each set', () => {
  const usual = {
    city: '"Lyon"',
    tab: String.raw`"\t"`,
    bare: String.raw`a\tb`,
    folder: ['Directory', '/old/in'],
    limit: ['Integer', 5],
    big: ['Long', '9007199254740993'],
    on: ['Boolean', 'TRUE'],
    day: ['Date', 'dd/MM/yyyy;31/01/2024'],
    price: ['BigDecimal', '1.50'],
    maybe: ['Integer', 7],
  };
  const production = context({ ...usual, limit: ['Integer', 9], maybe: ['Integer', ''] }, 'Prod');
  const job = jobOf([context(usual), production, warn(1)], { mapPath: (path) => path.replace('/old', '/new') });
  expect(job.context).toEqual({
    city: { type: 'string', value: 'Lyon' },
    tab: { type: 'string', value: '\t' },
    bare: { type: 'string', value: String.raw`a\tb` },
    folder: { type: 'string', value: '/new/in' },
    limit: { type: 'int', value: 5 },
    big: { type: 'int', value: '9007199254740993' },
    on: { type: 'boolean', value: true },
    day: { type: 'timestamp', value: '2024-01-31 00:00:00' },
    price: { type: 'string', value: '1.50' },
    maybe: { type: 'string', value: '7' },
  });
  expect(job.environments).toEqual({ Default: {}, Prod: { limit: 9, maybe: '' } });
});

it('leaves out passwords, known by type, name, look or use', () => {
  const values = {
    a: ['Password', 'hush1'],
    dbPwd: 'hush2',
    url: 'ftp://me:hush3@host',
    b: 'hush4',
    passenger: 'Ada',
    token_url: 'x',
  };
  const { job, remarks } = imported(
    item(context(values), node('tOther_1', { PASS: 'context.b' }), put(1, { apiToken: '"hush5"' })),
  );
  expect(JSON.stringify([job, remarks])).not.toContain('hush');
  const plain = Object.entries(job.context ?? {}).filter(([, { secret }]) => !secret);
  expect(plain.map(([name]) => name)).toEqual(['passenger', 'token_url']);
});

it('carries null through contexts and globalMap, and reads what earlier subjobs left', async () => {
  const blanks = {
    n: ['Integer', ''],
    day: ['Date', ''],
    on: ['Boolean', ''],
    rate: ['Float', ''],
    given: ['Integer', ''],
  };
  const all =
    'context.n + "|" + (context.day == null) + "|" + context.on + "|" + context.rate + "|" + (context.given + 1)';
  const { said, files } = await runTold(
    [
      context({ ...blanks, city: 'Lyon', most: ['Integer', 1] }),
      context({ ...blanks, city: 'Oslo' }, 'Prod'),
      warn(1, `${all} + "|" + contextStr + "|" + pid.length() + "|" + context.city`),
      rowsNode('tFixedFlowInput_1', ['key', 'value'], [' city ;Rome', 'most;8', 'other;x']),
      node('tContextLoad_1', {}, schema(['key', 'value'])),
      oneRow(2, { name: 'null', 'n Integer': '3' }),
      put(1, { name: 'row2.name', n: 'row2.n' }),
      put(2, { a: `${get('n', 'Integer')} + context.most`, b: `${get('a', 'Integer')} * 2` }),
      oneRow(3, {
        city: 'context.city',
        'b Integer': get('b', 'Integer'),
        name: get('name'),
        'lines Integer': get('tFixedFlowInput_1_NB_LINE', 'Integer'),
      }),
      fileNode('tFileOutputDelimited_1', ['city', 'b Integer', 'name', 'lines Integer'], 'out.csv'),
      links(
        'tFixedFlowInput_1 row1 tContextLoad_1',
        'tFixedFlowInput_2 row2 tSetGlobalVar_1',
        'tFixedFlowInput_3 row3 tFileOutputDelimited_1',
      ),
    ],
    { args: ['--env=Prod', '--set=given=4', '--set=most=2'] },
  );
  expect(said).toEqual(['null|true|null|null|5|Prod|6|Oslo']);
  expect(files['out.csv']).toBe('Rome;22;;3\n');
});

it('finds null under a key that a branch or a loop did not get to put', async () => {
  const isNull = (key) => `(globalMap.get("${key}") == null)`;
  const { said } = await runTold([
    put(1, { sure: '1' }),
    put(2, { maybe: '2' }),
    loop(1, 1, 0),
    warn(1, `"" + ${['sure', 'maybe', 'tLoop_1_CURRENT_VALUE'].map(isNull).join(' + " " + ')}`),
    warn(2),
    links(`tSetGlobalVar_1 if tSetGlobalVar_2 ${get('sure', 'Integer')} > 1`, 'tLoop_1 each tWarn_2'),
  ]);
  expect(said).toEqual(['false true true']);
});

it('follows a variable whose name is not ASCII: its null, its changes and its secrecy', async () => {
  const { said, job } = await runTold(
    [
      context({ clé: ['Password', 'hush'] }),
      put(1, { été: '1', prénom: '(String) null', copy: 'context.clé' }),
      put(2, { été: '2' }),
      warn(1, `"is " + (${get('prénom')} == null)`),
      links('tSetGlobalVar_1 done tSetGlobalVar_2', `tSetGlobalVar_1 if tWarn_1 ${get('été', 'Integer')} == 2`),
    ],
    { args: ['--set=clé=given'] },
  );
  expect(said).toEqual(['is true']);
  expect(job.context.copy.secret).toBe(true);
});

it('loads a context file before the tPrejob', async () => {
  const settings = { IMPLICIT_TCONTEXTLOAD: 'true', IMPLICIT_TCONTEXTLOAD_FILE: '"job.txt"', FIELDSEPARATOR: '"="' };
  const parameters = Object.entries(settings).map(([name, value]) => tag('elementParameter', { name, value }));
  const parts = [
    tag('parameters', {}, parameters),
    context({ a: 'old' }),
    node('tPrejob_1'),
    warn(1, 'context.a'),
    links('tPrejob_1 if tWarn_1 !context.a.equals("old")'),
  ];
  expect((await runTold(parts, { files: { 'job.txt': ['# note', '', 'a=x=1', 'b=2'] } })).said).toEqual(['x=1']);
});

function fromTable(vendor, settings) {
  const given = Object.entries({ DB_TYPE: `t${vendor}Input`, DBTABLE: '"settings"', ...settings });
  const all = [
    ['IMPLICIT_TCONTEXTLOAD', true],
    ['FROM_DATABASE_FLAG_IMPLICIT_CONTEXT', true],
    ['HOST', '"of the statistics"'],
    ...given.map(([name, value]) => [`${name}_IMPLICIT_CONTEXT`, value]),
  ];
  return tag(
    'parameters',
    {},
    all.map(([name, value]) => tag('elementParameter', { name, value })),
  );
}

it('loads a context table before the tPrejob, and asks for no password that nothing reads', async () => {
  const db = await sqliteDatabase();
  await db.run('create table settings (stage text, value text, key text)');
  await db.run("insert into settings values ('p', '7', 'n'), ('p', 'x', 'other'), ('test', '8', 'n')");
  const file = path.join(db.folder, new URL(db.url).pathname);
  const parts = [
    fromTable('SQLite', { DBFILE: 'context.file', QUERY_CONDITION: `"stage = '" + context.stage + "'"` }),
    context({ file, stage: 'p', n: ['Integer', 1], mail: ['Password', 'hunter2'] }),
    node('tPrejob_1'),
    warn(1, '"" + context.n'),
    links('tPrejob_1 done tWarn_1'),
  ];
  expect((await runTold(parts)).said).toEqual(['7']);
});

it("names a context table in its server's way", () => {
  const place = { HOST: 'context.host', DBNAME: '"dw"', USER: '"etl"', SCHEMA_DB: 'context.area' };
  const partsFor = (vendor) => [fromTable(vendor, place), context({ host: 'db', area: 'a' }), warn(1)];
  expect(jobOf(partsFor('Postgresql')).nodes.job_contextTable).toMatchObject({
    url: 'postgres://etl:${password}@${host}/dw',
    query: 'select "key", "value" from "${area}"."settings"',
  });
  expect(jobOf(partsFor('Mysql')).nodes.job_contextTable.query).toBe('select `key`, `value` from `settings`');
  expect(todosOf(...partsFor('Oracle'))).toEqual([expect.stringContaining('not in PostgreSQL')]);
});

it.each([
  ['a count of updated rows', [warn(1, get('tDBOutput_1_NB_LINE_UPDATED'))], 'Use `counts`'],
  ['a key that nothing sets', [warn(1, get('absent'))], 'puts `absent`'],
  ['a key that is set only later', [warn(1, get('a')), put(1, { a: '"x"' })], 'puts `a`'],
  [
    'a counter that would count twice',
    [put(1, { id: 'StringHandling.LPAD("" + Numeric.sequence("s", 1, 1), 4, "0")' })],
    'count twice',
  ],
  ['a key of two types', [put(1, { a: '"x"' }), put(2, { a: '1' })], 'Use two keys'],
  [
    'a value that is not of its type',
    [context({ n: ['Integer', 'ten'] }), warn(1, '"" + context.n')],
    'cannot be read as Integer',
  ],
  [
    'a key that changes row by row',
    [
      oneRow(1, { a: '"x"' }),
      put(1, { a: 'row1.a' }, schema(['a'])),
      warn(1, get('a')),
      links('tFixedFlowInput_1 row1 tSetGlobalVar_1', 'tSetGlobalVar_1 row2 tWarn_1'),
    ],
    'while rows pass through `tWarn_1`',
  ],
  [
    'a loop whose body moves its end',
    [put(1, { n: '3' }), loop(1, 1, get('n', 'Integer')), put(2, { n: '5' }), links('tLoop_1 each tSetGlobalVar_2')],
    'changes `n`',
  ],
  [
    'a count in its own subjob',
    [
      oneRow(1, { a: '"x"' }),
      warn(1, `"" + ${get('tFixedFlowInput_1_NB_LINE', 'Integer')}`),
      links('tFixedFlowInput_1 row1 tWarn_1'),
    ],
    'only when its subjob has ended',
  ],
])('refuses %s', (_name, parts, message) => {
  expect(todosOf(...parts)).toEqual([expect.stringContaining(message)]);
});
