import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, it } from 'vitest';
import { DOCUMENTED, payees, PAYEES, step } from '../../codegen/own/own-jobs.ts';
import { runNode, writeFiles } from '../../support/run-job.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { typeErrors } from '../../support/type-errors.ts';
import { jobText, project } from './command.ts';

const parent = scratchFolder();
const PROJECT = { 'millrace.project.json': '{ "millrace": 1 }' };

it('lists the built-in components, under their groups', async () => {
  const { exit, stdout } = await (await project(parent, {})).millrace('components');
  expect(exit).toBe(0);
  expect(stdout).toMatch(/^Read\n {2}read-csv +Reads delimited text\. \(tFileInputDelimited\)$/m);
});

it("lists a project's own as JSON too, and names those that are broken", async () => {
  const { millrace } = await project(parent, { ...PROJECT, ...DOCUMENTED, ...step('eachRow() { ) }'), 'jobs/a': '' });
  const { exit, stdout, stderr } = await millrace('components', 'jobs', '--json');
  expect([exit, stderr]).toEqual([2, 'error: components/step.ts:4: Unexpected ")".\n']);
  const aliases = Object.fromEntries(JSON.parse(stdout).map((one) => [one.name, one.aliases]));
  expect(aliases).toMatchObject({ filter: ['tFilterRow', 'Where'], './check-iban': ['Bank account'] });
});

it("builds the manual's component into a script that stands alone, and has types for both", async () => {
  const labelled = step(
    `settings: { labels: z.array(template), mode: z.enum(['a', 'b']).default('a'),
      mark: z.string().optional().meta({ editor: 'delimiter', more: 'Text', unset: 'none', when: { mode: ['a'] } }) },
    outputs: { out: { adds: [{ name: 'label', type: 'string' }] } },
    eachRow(row, { settings, emit }) { emit.out({ label: settings.labels.join(settings.mode) }); }`,
  );
  const drawn = structuredClone({ ...payees, context: { day: { type: 'date' } } });
  drawn.nodes.label = { component: './step', labels: ['on ', '${day}'] };
  drawn.links.good.to = 'label';
  drawn.links.labelled = { from: 'label', to: 'save_good' };
  const { folder, millrace } = await project(parent, {
    ...DOCUMENTED,
    ...labelled,
    'jobs/pay.job.json': jobText(drawn),
  });
  expect((await millrace('components', '--types')).exit).toBe(0);
  expect(await millrace('build', 'jobs/pay.job.json', '--out', 'built')).toMatchObject({ exit: 0 });

  const script = await readFile(path.join(folder, 'built/pay.mjs'), 'utf8');
  const elsewhere = await project(parent, { 'pay.mjs': script, 'in.csv': PAYEES });
  expect(await runNode(['pay.mjs', '--base=.', '--set=day=2024-01-31'], elsewhere.folder)).toMatchObject({ exit: 0 });
  expect(await readFile(path.join(elsewhere.folder, 'good.csv'), 'utf8')).toContain('32,GB,on a2024-01-31\n');
  expect(script).not.toContain('inputColumn("string")');

  await writeFiles(folder, {
    'components/wrong.ts': step('eachRow(row, { emit }) { emit.other(row); }')['components/step.ts'],
  });
  const files = ['millrace.d.ts', 'check-iban.ts', 'share-of-total.ts', 'step.ts', 'wrong.ts', '../built/pay.ts'];
  expect(typeErrors(files.map((file) => path.join(folder, 'components', file)))).toEqual([
    expect.stringContaining("wrong.ts: Property 'other' does not exist"),
  ]);
});
