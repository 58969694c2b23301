import { mkdir, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { compileFunction } from 'node:vm';
import { expect, it } from 'vitest';
import { conditionModule } from '../../../../main/studio/debug/conditions.ts';
import { findProject } from '../../../../main/jobs/find-project.ts';
import { columns, job, output, read } from '../../../support/job-parts.ts';
import { serveJob } from '../served-job.ts';

const ROUTINE = '/** Says it louder. */\nexport const shout = (text: string) => `${Text.upper(text)}!`;';
const JOB = job(
  {
    load: read('in.csv', 's string'),
    first: { component: 'filter', condition: 'words.shout(row.s) !== ""' },
    step: {
      component: 'map',
      outputs: [output('out', ['v string = words.shout(b.s)', 'n int = Numbers.sequence("n")'])],
    },
    own: {
      component: 'run-code',
      columns: columns('one int', 'two int'),
      start: 'let total = 0;',
      code: 'emit({ one: 1, two: 2 })',
    },
  },
  { a: 'load > first', b: 'first > step', c: 'step > own', d: 'own > out.csv' },
);
const CELL = ['outputs', 0, 'columns', 0, 'value'];

it('the studio knows the library and the routines wherever it checks, completes or runs an expression', async () => {
  const { folder, json } = await serveJob(JOB, { 'in.csv': 's\nhi\n', 'millrace.project.json': '{}' });
  await mkdir(path.join(folder, 'routines'));
  await writeFile(path.join(folder, 'routines', 'words.ts'), ROUTINE);
  const at = (marked: string, node = 'step', setting = CELL) => ({
    node,
    path: setting,
    source: marked.replace('|', ''),
    offset: marked.indexOf('|'),
  });
  const labels = async (...place) =>
    (await json('expressions/completions', at(...place))).completions.map(({ label }) => label);

  expect((await json('expressions/cells', { node: 'step' })).cells['outputs[0].columns[0].value']).toEqual({
    source: 'words.shout(b.s)',
    type: 'string',
    nullable: false,
  });
  expect(await labels('|')).toEqual(expect.arrayContaining(['b.s', 'words', 'Dates', 'Text']));
  expect(await labels('words.|')).toEqual(['shout']);
  expect(await labels('Dates.|')).toContain('addWorkdays');
  expect((await json('expressions/explanation', at('words.sh|out("")'))).explanation.documentation).toBe(
    'Says it louder.',
  );
  expect((await json('expressions/explanation', at('Text.le|ft("", 1)'))).explanation).toMatchObject({
    detail: 'left(text: string, count: number): string',
    documentation: expect.stringContaining('"Mill"'),
  });

  expect(await labels('if (true) {\n  |', 'own', ['code'])).toEqual(
    expect.arrayContaining(['row.v', 'total', 'emit', 'words']),
  );
  expect(await labels('|', 'own', ['end'])).not.toContain('row');
  expect((await labels('emit({ one: 1, | })', 'own', ['code']))[0]).toBe('two');

  const sample = await json('expressions/sample', { node: 'step', row: 0, reading: '' });
  expect(JSON.stringify(sample.rows[0].values['outputs[0].columns[0].value'])).toContain('HI!');
  expect(sample.caveats).toEqual([expect.stringContaining('keeps state in the counter `n`')]);
  expect((await json('references/lineage', { link: 'a', column: 's' })).links).toMatchObject({ c: ['v'] });

  const condition = 'words.shout(row.s) === "HI!" && Text.length(row.s) === 2';
  expect(await json('inspect/debug/condition', { link: 'b', condition })).toEqual({ fault: null });
  const module = { exports: {} };
  const code = await conditionModule(JSON.stringify(JOB), 'b', condition, await findProject(folder));
  compileFunction(code, ['module', 'require'])(module, createRequire(process.execPath));
  expect([module.exports.holds({ s: 'hi' }), module.exports.holds({ s: 'ho' })]).toEqual([true, false]);
});
