import { describe, expect, it } from 'vitest';
import { runLoaded } from '../../partitioning/run-in-process.ts';
import { job, read, through } from '../../support/job-parts.ts';
import { checkWith, DOCUMENTED, loadWith, outcomeOf, payees, PAYEES, step, stepping } from './own-jobs.ts';

const source = (settings = {}) => job({ step: { component: './step', ...settings } }, { a: 'step > out.csv' });

describe('the components in the manual', () => {
  it('check IBANs', async () => {
    const { written } = await runLoaded(await loadWith(DOCUMENTED, payees), { 'in.csv': PAYEES }, 2);
    expect(written).toEqual({
      'good.csv': 'name,account,country\nAda,GB82WEST12345698765432,GB\n',
      'bad.csv': 'name,account,error\nBo,GB82WEST12345698765433,wrong check digits\nCy,,no IBAN\n',
    });
  });

  it('give shares of a total, exactly', async () => {
    const drawn = through(['k string?', 'n int'], { component: './share-of-total', keys: ['k'], amount: 'n' });
    expect(await outcomeOf(DOCUMENTED, drawn, 'k,n\nb,9007199254740993\na,2\n,0\na,1\nb,9007199254740993\n', 3)).toBe(
      'k,n,percent\n,0,\na,2,66.67\na,1,33.33\nb,9007199254740993,50.00\nb,9007199254740993,50.00\n',
    );
  });

  it('list a folder', async () => {
    const drawn = job({ list: { component: './folder-listing', folder: 'data' } }, { a: 'list > out.csv' });
    const { written, totals } = await runLoaded(
      await loadWith(DOCUMENTED, drawn),
      { 'data/b': 'xyz', 'data/a': '' },
      2,
    );
    expect([written['out.csv'], totals.read]).toEqual(['name,bytes\na,0\nb,3\n', 2]);
  });
});

describe('on any number of partitions, auto writes the same bytes', () => {
  const rows = Array.from({ length: 600 }, (_, at) => `${(at * 37) % 23},${(at * 11) % 7},${at}`);
  const files = { 'in.csv': `a,b,v\n${rows.join('\n')}\n` };
  const STEPS = {
    'for several rows of one': step(`outputs: { out: { changes: ['a'] } },
      eachRow(row, { emit }) { for (let at = 0; at < row.b % 3; at++) emit.out({ a: (row.v + at) % 5 }); }`),
    'for state between rows': step(
      `outputs: { out: { changes: ['b'] } }, eachRow(row, { emit }) { emit.out({ b: next() % 7 }); }`,
      'let count = 0; const next = () => ++count;',
    ),
    'for groups': step(`groupBy: ['a'], eachGroup(rows, { emit }) { rows.reverse().slice(0, 9).forEach(emit.out); }`),
    'for one group of all': step(`groupBy: [], eachGroup(rows, { emit }) { rows.reverse().forEach(emit.out); }`),
  };
  const BEFORE = [
    { component: 'filter', condition: 'true' },
    { component: 'sort', keys: [{ column: 'a', order: 'desc' }, { column: 'b' }] },
    { component: 'dedupe', keys: ['a', 'b'] },
  ];
  const after = { component: 'dedupe', keys: ['a', 'b'], keep: 'last' };

  it.for(Object.entries(STEPS))('%s', async ([, components]) => {
    for (const before of BEFORE) {
      const drawn = job(
        { load: read('in.csv', 'a int', 'b int', 'v int'), before, step: { component: './step' }, after },
        { p: 'load > before', q: 'before > step', r: 'step > out.csv', s: 'step > after', t: 'after > last.csv' },
      );
      const loaded = await loadWith(components, drawn);
      const { written } = await runLoaded(loaded, files, 1);
      expect(written['last.csv'].split('\n').length).toBeGreaterThan(9);
      expect((await runLoaded(loaded, files, 3, 1)).written).toEqual(written);
      expect((await runLoaded(loaded, files, 4, 40_000, true)).written).toEqual(written);
    }
  });

  it('and groups that are dealt round robin are warned of', () => {
    const drawn = stepping(['a int']);
    drawn.links.a.partition = { method: 'round-robin' };
    const { diagnostics } = checkWith(STEPS['for groups'], drawn).outline;
    expect(diagnostics.map(({ code }) => code)).toContain('split-groups');
  });
});

it.for([
  ['let kept = 1;', '', true],
  ['const kept = new Set();', '', true],
  ['const kept = /a/g;', '', true],
  ['const all = []; function kept() { return all; }', '', true],
  ['const kept = new Map();', 'sequential: false,', false],
  ['const kept = { a: 1 } as const; let unused = 0;', '', false],
  ['const kept = 60 * 60;', '', false],
  ['const kept = 1;', 'sequential: true,', true],
] as const)('with `%s` and `%s`, sequential is %s', ([top, member, sequential]) => {
  const files = step(`${member} eachRow(row, { emit }) { if (kept) emit.out(row); }`, top);
  expect(checkWith(files, stepping(['n int'])).outline.nodes.step.sequential).toBe(sequential);
});

describe('the job fails, and says where,', () => {
  const adding = (body: string) =>
    step(`outputs: { out: { adds: [{ name: 'm', type: 'int' }] } }, eachRow(row, { emit }) { ${body} }`);

  it.for([
    ['emit.out({})', 'emit.out: `m` is missing'],
    ['emit.out({ m: 1, x: 2 })', 'emit.out: there is no column `x`'],
    ['emit.out({ m: undefined })', 'emit.out: `m` is undefined, but is not nullable'],
    ['emit.out({ m: 1.5 })', 'emit.out: `m`: 1.5 has a fraction, which an int cannot hold'],
    ['emit.out({ m: "one" })', 'emit.out: `m`: "one" is not a number'],
    ['emit.out([1])', 'emit.out: an array is not a row, which is an object'],
    ['emit.out({ n: 8, m: 1 })', "emit.out: `n` was changed to 8, but is not among the output's `changes`"],
    ['try { emit.out({}) } catch {}', 'emit.out: `m` is missing'],
    ['row.n = 8', "Cannot assign to read only property 'n' of object '#<Object>'"],
    ['return { m: 1 }', 'what the function returns goes nowhere. Pass rows to `emit`'],
    ['return Promise.reject(1)', 'the function returned a promise, but only `read` can wait'],
    ['throw new Error("No luck.")', 'No luck'],
  ])('for %s', async ([body, cause]) => {
    expect(await outcomeOf(adding(body), stepping(['n int']), 'n\n7\n')).toBe(
      `step: components/step.ts: ${cause}. The row has n = 7.`,
    );
  });

  it('for a long number that would be taken for a plain one', async () => {
    const files = step(`settings: { c: inputColumn('number') }, eachRow(row, { emit }) { emit.out(row); }`);
    expect(await outcomeOf(files, stepping(['n int'], { c: 'n' }), 'n\n9007199254740993\n')).toContain(
      '`n` has too many digits for a plain number',
    );
  });

  it('for a group that outgrows the memory', async () => {
    const files = {
      ...step(`groupBy: [], eachGroup() {}`),
      'components/wide.ts': step(
        `columns: [{ name: 's', type: 'string' }], read: () => Array(40).fill({ s: 'x'.repeat(2 ** 20) })`,
      )['components/step.ts'],
    };
    const nodes = { wide: { component: './wide' }, step: { component: './step', sequential: true } };
    const { failure } = await runLoaded(
      await loadWith(files, job(nodes, { a: 'wide > step', b: 'step > out.csv' })),
      {},
      1,
      1,
    );
    expect(failure).toContain('a group does not fit in memory after 32 rows. Raise --memory');
  });

  it.for([
    [`*read() { yield { n: 1 }; yield { n: true }; }`, 'row 2: `n`: true is not a number'],
    [`async read() { throw new Error('Gone'); }`, 'row 1: Gone'],
    [`read() {}`, 'row 1: `read` must yield its rows, or return a list of them'],
  ])('for the source %s', async ([body, cause]) => {
    const files = step(`columns: [{ name: 'n', type: 'int' }], ${body}`);
    expect(await outcomeOf(files, source())).toBe(`step: components/step.ts: ${cause}.`);
  });
});

it('stores each kind of value in its one form', async () => {
  const types = { i: 'int', d: 'decimal(5,2)', t: 'timestamp', j: 'json', b: 'boolean' };
  const columns = Object.entries(types).map(([name, type]) => ({ name, type }));
  const files = step(`settings: { columns: columnList }, columns: ({ columns }) => columns,
    read: () => [{ i: 2n ** 60n, d: 0.1 + 0.2, t: '2024-01-31T08:05:00', j: [1], b: true }]`);
  expect(await outcomeOf(files, source({ columns }))).toBe(
    'i,d,t,j,b\n1152921504606846976,0.30,2024-01-31 08:05:00,[1],true\n',
  );
});

it("keeps the file's own meaning among the job's names", async () => {
  const files = step(
    `settings: { text: z.string(), choice }, outputs: { out: { keeps: [], adds: [{ name: 's', type: 'string' }] } },
    eachRow: (row, { settings, emit }) => emit.out({ s: escape(settings.text) + subjob.get(row.n) + paths.sep + exact.plus(1, 2) })`,
    `import paths from 'node:path/posix'\nexport const subjob = new Map()\nconst choice = z.int().optional()\nfor (const n of [7]) subjob.set(n, \`a\nb\`)`,
  );
  const nodes = { Map: read('in.csv', 'n int'), step: { component: './step', text: '"`*/' } };
  const drawn = job(nodes, { escape: 'Map > step', exact: 'step > out.csv' });
  drawn.nodes.escape = drawn.nodes.save_exact;
  delete drawn.nodes.save_exact;
  drawn.links.exact.to = 'escape';
  expect(await outcomeOf(files, drawn, 'n\n7\n')).toBe('s\n"%22%60*/a\nb/3"\n');
});
