import { afterEach, expect, it } from 'vitest';
import { serveProject } from './sources/served-project.ts';
import { DOCUMENTED, payees, PAYEES } from '../../codegen/own/own-jobs.ts';

const FILE = 'components/check-iban.ts';
const CODE = {
  'millrace.project.json': '{ "millrace": 1 }',
  [FILE]: `globalThis.wasLoaded = true;${DOCUMENTED[FILE]}`,
};
const edited = { file: 'pay.job.json', text: JSON.stringify(payees) };
const rename = { kind: 'setting', node: 'load', path: ['columns', 1, 'name'], to: 'iban' };
const lineage = { link: 'good', column: 'account' };

afterEach(() => void delete globalThis.wasLoaded);

it('loads no component, by any route, until the project is trusted', async () => {
  const { send, json } = await serveProject({ ...CODE, [edited.file]: edited.text, 'in.csv': PAYEES });
  const target = { link: 'good' };
  const request = {
    ...edited,
    ...lineage,
    rename,
    target,
    kind: 'mjs',
    partitions: 2,
    node: 'save_good',
    condition: 'true',
  };
  const answered = 'check code plan needs own-components project-version references/rename references/lineage';
  for (const route of [...answered.split(' '), 'expressions/cells', 'inspect/debug/condition'])
    expect((await send(route, request)).status, route).toBe(200);
  for (const route of ['run', 'inspect/preview', 'inspect/lanes', 'inspect/compare'])
    expect((await send(route, request)).status, route).toBe(403);
  expect((await send('export/script', request)).status).toBe(400);
  expect(await json('own-components', edited)).toEqual({ outlines: [], broken: [], untrusted: ['./check-iban'] });
  expect((await json('check', edited)).diagnostics).toMatchObject([
    { node: 'tidy', message: expect.stringContaining('It is loaded once you trust the project.') },
  ]);
  expect(globalThis.wasLoaded).toBeUndefined();

  await send('trust');
  expect((await json('own-components', edited)).outlines).toMatchObject([{ title: 'Check IBAN' }]);
  expect(globalThis.wasLoaded).toBe(true);
  expect((await json('check', edited)).diagnostics).toEqual([]);
  expect((await json('references/rename', request)).consequences).toContainEqual(
    expect.objectContaining({ node: 'tidy', after: 'iban' }),
  );
  expect((await json('references/lineage', request)).links).toMatchObject({ all: ['account'] });
  expect(JSON.stringify(await json('inspect/preview', request))).toContain('GB82WEST12345698765432');
});

it.for([
  ['in it', CODE, '.'],
  ['above it', CODE, 'jobs'],
  ['below it', Object.fromEntries(Object.entries(CODE).map(([file, text]) => [`inner/${file}`, text])), '.'],
] as const)('does not trust a folder without jobs that has components %s', async ([, files, opened]) => {
  const { json } = await serveProject(files, opened);
  expect((await json('needs', edited)).trust).toBe(true);
});
