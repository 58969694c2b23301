import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import yazl from 'yazl';
import { readTalendProject } from '../../../main/talend/read-project.ts';
import { writeImport } from '../../../main/talend/write-import.ts';
import { calling, unknown, writing } from '../../codegen/talend/project/sample-project.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { project } from './command.ts';

const parent = scratchFolder();

it('imports a job with its child, so that it runs under the new root', async () => {
  const { folder, millrace } = await project(parent, {
    'SHOP/process/main_0.1.item': calling('child'),
    'SHOP/process/parts/child_0.1.item': writing('C:\\data\\out.csv', 'seven'),
    'SHOP/process/sap_0.1.item': unknown(),
  });
  const call = ['import', 'talend', 'SHOP/process/main_0.1.item', '--out', 'jobs', '--map-path', 'C:/data=files'];
  expect(await millrace(...call)).toMatchObject({ exit: 0, stderr: expect.stringContaining('2 jobs converted.') });
  expect(await millrace('run', 'jobs/main.job.json')).toMatchObject({ exit: 0 });
  expect(await readFile(path.join(folder, 'files/out.csv'), 'utf8')).toBe('seven\n');

  const whole = await millrace('import', 'talend', 'SHOP/process/sap_0.1.item', '--out', 'jobs');
  expect(whole).toMatchObject({ exit: 1, stderr: expect.stringContaining('sap.job.json: to do: tSAPInput_1') });
  expect(await readFile(path.join(folder, 'jobs/talend-import-2.md'), 'utf8')).toContain('- [ ] `tSAPInput_1`');
});

it('reads an exported archive, and says what is wrong with a source that gives no job', async () => {
  const zip = new yazl.ZipFile();
  zip.addBuffer(Buffer.from(writing('/a.csv')), 'SHOP/process/sales/load_0.1.item');
  zip.end();
  const bytes = await buffer(zip.outputStream);
  const { folder } = await project(parent, { 'b.zip': 'PK', 'c.item': '<a><b>' });
  await writeFile(path.join(folder, 'a.zip'), bytes);
  const read = (name) => readTalendProject(path.join(folder, name), [], folder);
  expect((await read('a.zip')).jobs).toMatchObject([{ file: 'sales/load.job.json' }]);
  await expect(read('b.zip')).rejects.toThrow('Cannot read the archive');
  await expect(read('c.item')).rejects.toThrow('c.item: Its XML is cut short');
  await expect(read('absent')).rejects.toThrow('it does not exist');
});

const checked = (connections) => ({
  report: { jobs: [], skipped: [], roots: [] },
  texts: new Map([
    ['a.job.json', 'new'],
    ['sub/b.job.json', 'new'],
  ]),
  connections,
});

it("writes nothing over a user's work until told to, and adds to the project's connections", async () => {
  const sqlite = (file) => ({ kind: 'sqlite', path: file });
  const saved = JSON.stringify({ millrace: 1, connections: { mine: sqlite('/m.db'), shop: sqlite('/edited.db') } });
  const { folder } = await project(parent, { 'out/a.job.json': 'mine', 'millrace.project.json': saved });
  const out = path.join(folder, 'out');
  const write = (replace) => writeImport(checked({ shop: sqlite('/shop.db') }), { out, home: out, replace });
  expect(await write(false)).toEqual({ differing: ['a.job.json', 'the connection shop'] });
  expect(await readdir(out)).toEqual(['a.job.json']);

  await write(true);
  expect(await readFile(path.join(out, 'a.job.json'), 'utf8')).toBe('new');
  const { connections } = JSON.parse(await readFile(path.join(folder, 'millrace.project.json'), 'utf8'));
  expect(connections).toEqual({ mine: sqlite('/m.db'), shop: sqlite('/shop.db') });
  expect(await write(false)).toEqual({ reportFile: path.join(out, 'talend-import.md') });
});

it('follows no link out of the folder', async () => {
  const { folder } = await project(parent, { 'elsewhere/keep': '' });
  const out = path.join(folder, 'out');
  await mkdir(out);
  await symlink(path.join(folder, 'elsewhere'), path.join(out, 'sub'), 'junction');
  await expect(writeImport(checked({}), { out, home: out, replace: true })).rejects.toThrow('leads out of the folder');
  expect(existsSync(path.join(out, 'a.job.json'))).toBe(false);
});
