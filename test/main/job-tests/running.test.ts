import { readdir } from 'node:fs/promises';
import { expect, it, vi } from 'vitest';
import { columns, job, output, read, through } from '../../support/job-parts.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { tried } from './tried.ts';

const scratch = scratchFolder();
const ids = (...list: number[]) => list.map((id) => ({ id }));

it('replaces files, queries, services and lookups, needs none of their secrets, and writes nothing', async () => {
  const url = 'sqlite:${place}/real.db';
  const types = [
    'id int',
    'wide decimal(30,2)',
    'd double',
    'b bytes',
    'j json',
    't timestamp',
    'f boolean',
    's string?',
  ];
  const all = job(
    {
      query: { component: 'read-db', url, query: 'select 1', columns: columns(...types) },
      service: { component: 'read-http', url: '${place}', token: '${token}', columns: columns('id int') },
      find: {
        component: 'lookup-db',
        url,
        query: 'select :place',
        keys: [{ column: 'id', equals: 'ID' }],
        columns: [{ name: 'label', from: 'id', type: 'string' }],
        join: 'inner',
        match: 'all',
      },
      store: { component: 'write-db', url, table: 't' },
    },
    {
      typed: 'query > store',
      bad: 'query.reject > bad.csv',
      asked: 'service > find',
      found: 'find > found.csv',
      missed: 'find.unmatched > missed.csv',
    },
    { context: { place: { type: 'string' }, token: { type: 'string', secret: true } } },
  );
  const names = ['id', 'wide', 'd', 'b', 'j', 't', 'f', 's'];
  const row = ['9223372036854775807', 'WIDE', 'NaN', 'AP8=', '{"a":1}', '2024-02-29 01:02:03.5', true, 'x\n'];
  const rejects = [{ row: 2, column: 'id', error: 'no', text: 'x' }];
  const table = [
    ['ID', 'id'],
    [1, 'b'],
    [1, 'a'],
    [3, 'c'],
  ];
  const test = {
    given: { query: [names, row], 'query.reject': rejects, service: ids(1, 2), find: table },
    expect: {
      typed: [names, row.with(1, '1234567890123456789012.10')],
      bad: rejects,
      found: [
        ['id', 'label'],
        [1, 'a'],
        [1, 'b'],
      ],
      missed: ids(2),
    },
  };
  const text = JSON.stringify({ millraceTest: 1, job: 'a.job.json', partitions: [2], tests: { test } });
  const { outcomes, folder } = await tried(scratch, all, text.replace('"WIDE"', '1234567890123456789012.1'));
  expect(outcomes).toEqual(['passed']);
  expect((await readdir(folder)).sort()).toEqual(['a.job.json', 'a.test.json']);
});

it('fails on any other rows, order or count, and says how they differ', async () => {
  const thirds = through(['id int'], {
    component: 'map',
    outputs: [output('out', ['id = a.id', 'd double = Math.sqrt(a.id)'])],
  });
  const named = (rows: object[], rest = {}) => ({ b: { columns: 'named', rows, ...rest } });
  const roots = [['d'], [1], [1.41421], [1.41421], [2]];
  const { outcomes } = await tried(scratch, thirds, {
    given: { load: ids(1, 2, 2, 4) },
    partitions: [1],
    tests: {
      loose: { expect: { a: { order: 'any', rows: ids(4, 2, 1, 2) }, ...named(roots, { digits: 6 }) } },
      rows: {
        expect: {
          a: { order: 'any', rows: ids(1, 2, 4, 5) },
          b: [
            ['id', 'd'],
            [1, 1],
            [2, Math.SQRT2],
            [2, Math.SQRT2],
            [4, 3],
          ],
        },
      },
      order: { expect: { a: { count: 3 }, ...named(ids(1, 2, 4, 2)) } },
    },
  });
  expect(outcomes.map((outcome) => outcome.split('\n'))).toEqual([
    ['passed'],
    [
      'failed',
      '`a` has 4 rows: 1 missing (-), 1 unexpected (+).',
      '     id',
      '  -  5',
      '  +  2',
      '`b` has 4 rows: 1 changed (~ expected → found).',
      '     id  d',
      '  ~  4   3 → 2',
    ],
    [
      'failed',
      '`a` has 4 rows, and should have 3.',
      expect.stringContaining('`b` has the expected rows in another order. Row 3 should be'),
      '     id',
      '  -  4',
      '  +  2',
    ],
  ]);
});

it('finds a job that is right only on one partition', async () => {
  const split = through(['id int'], { component: 'dedupe', keys: ['id'] });
  split.links.a.partition = { method: 'round-robin' };
  const { outcomes } = await tried(scratch, split, {
    tests: { t: { given: { load: ids(1, 1) }, expect: { b: ids(1) } } },
  });
  expect(outcomes).toEqual([expect.stringMatching(/^failed\nOn 3 partitions: `b` has 2 rows: 1 unexpected/)]);
});

it('holds given rows to the declared order, and passes a failure only if it is the expected one', async () => {
  const sorted = job(
    { load: { ...read('in.csv', 'id int'), sortedBy: [{ column: 'id' }] }, other: read('other.csv', 'id int') },
    { a: 'load > a.csv', rescue: 'other > b.csv' },
    { triggers: [{ from: 'load', on: 'error', to: 'other' }] },
  );
  const { outcomes } = await tried(scratch, sorted, {
    given: { load: ids(2, 1), other: ids(9) },
    partitions: [1],
    tests: {
      expected: { fails: 'given row 2: sortedBy says', expect: { rescue: ids(9) } },
      unexpected: { expect: { rescue: ids(9) } },
      another: { fails: 'disk' },
      none: { given: { load: [] }, fails: 'sortedBy' },
      partial: { fails: 'sortedBy', expect: { a: ids(2) } },
    },
  });
  expect(outcomes).toEqual([
    'passed',
    expect.stringMatching(/^failed\nThe job failed: load: given row 2/),
    expect.stringMatching(/^failed\nThe job should fail with "disk", but failed with: load/),
    'failed\nThe job should fail with "sortedBy", but it succeeded.',
    expect.stringMatching(/^invalid\n.*The subjob of `a` fails/),
  ]);
});

it('gives rows by path, reads a kept source, and takes the process’s variables only for that', async () => {
  vi.stubEnv('MILLRACE_SHOP', 'real');
  const byShop = job(
    { load: read('in/${shop}.csv', 'id int') },
    { a: 'load > a.csv' },
    { context: { shop: { type: 'string', value: 'north' } } },
  );
  const tests = {
    given: { load: { 'in/north.csv': ids(1), './in/south.csv': ids(2) } },
    partitions: [1],
    tests: {
      north: { expect: { a: ids(1) } },
      south: { context: { shop: 'south' }, expect: { a: ids(2) } },
      west: { context: { shop: 'west' }, fails: 'no rows' },
      kept: { keep: ['load'], expect: { a: ids(7) } },
    },
  };
  const { outcomes } = await tried(scratch, byShop, tests, { 'in/real.csv': ['id', '7'] });
  expect(outcomes).toEqual([
    'passed',
    'passed',
    expect.stringMatching(
      /^invalid\n.*`load` reads `in\/west.csv`, but the test gives it rows only for `in\/north.csv`/,
    ),
    'passed',
  ]);
});

it('asks for a secret that bears on rows, and does not mask the one that a test sets', async () => {
  const step = { component: 'map', outputs: [output('out', ['s string = context.salt + a.id'])] };
  const salted = through(['id int'], step, { context: { salt: { type: 'string', secret: true } } });
  const expected = { b: [{ s: 'x1' }] };
  const { outcomes } = await tried(scratch, salted, {
    given: { load: ids(1) },
    partitions: [1],
    tests: { set: { context: { salt: 'x' }, expect: expected }, unset: { expect: expected } },
  });
  expect(outcomes).toEqual(['passed', expect.stringMatching(/^invalid\n.*Nothing gives a value to `salt`/)]);
});

it('does not send a kept query that could write', async () => {
  const load = {
    component: 'read-db',
    url: 'sqlite:a.db',
    query: 'pragma user_version = 1',
    columns: columns('id int'),
  };
  const tests = { t: { keep: ['load'], expect: { a: [] } } };
  const { outcomes } = await tried(scratch, job({ load }, { a: 'load > a.csv' }), { tests });
  expect(outcomes).toEqual([expect.stringMatching(/^invalid\n.*The query of `load` could change something/)]);
});
