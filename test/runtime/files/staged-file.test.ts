import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, chmodSync, lstatSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { noteAppend } from '../../../runtime/files/write/append-file.ts';
import { OutputBuffer } from '../../../runtime/files/write/output-buffer.ts';
import { StagedFile } from '../../../runtime/files/write/staged-file.ts';
import { stagingName } from '../../../runtime/files/write/staging-name.ts';
import { FakeSubjob } from './fake-subjob.ts';

function writing(subjob: FakeSubjob, ...names: string[]): FakeSubjob {
  names.forEach((name, at) => {
    const out = new OutputBuffer();
    out.text('new');
    subjob.enlist(new StagedFile(subjob, { node: `save${at + 1}`, name }, out));
  });
  return subjob;
}

test('a file and its folders appear only at the end', async () => {
  const subjob = writing(new FakeSubjob(), 'a/b/out.csv');
  await subjob.run(() => expect(subjob.listing()).toEqual([expect.stringMatching(/^\..*-staging$/)]));
  expect(subjob.listing()).toEqual(['a', 'a/b', 'a/b/out.csv']);
  expect(subjob.text('a/b/out.csv')).toBe('new');
});

test('a failure after the files are prepared leaves everything as it was', async () => {
  const subjob = writing(new FakeSubjob({ 'out.csv': 'old' }), 'out.csv', 'a/1.csv', 'a/b/2.csv');
  const pass = () => Promise.resolve();
  const prepare = () => Promise.reject(new Error('late'));
  subjob.enlist({ kind: 'database', open: pass, flush: pass, prepare, publish: pass, discard: pass });
  await expect(subjob.run()).rejects.toThrow('late');
  expect([subjob.listing(), subjob.text('out.csv')]).toEqual([['out.csv'], 'old']);
});

test('it clears away what a killed run left, but not the work of a live run or another machine', async () => {
  const ended = spawnSync(process.execPath, ['--version']).pid;
  const [abandoned, live] = [stagingName(ended), stagingName()];
  const foreign = abandoned.replace('.', '.other');
  const subjob = writing(new FakeSubjob({ [abandoned]: '', [live]: '', [foreign]: '' }), 'out.csv');
  await subjob.run();
  expect(subjob.listing()).toEqual([live, foreign, 'out.csv'].sort());
});

test('it clears away what any machine left a day ago, also above the folder that it writes to', async () => {
  const foreign = stagingName().replace('.', '.other');
  const subjob = writing(new FakeSubjob({ [foreign]: '', 'a/b/out.csv': 'old' }), 'a/b/out.csv');
  const then = new Date(Date.now() - 25 * 3600_000);
  utimesSync(subjob.resolvePath(foreign), then, then);
  await subjob.run();
  expect(subjob.listing()).toEqual(['a', 'a/b', 'a/b/out.csv']);
});

test.each([
  ['folder', 'save2: folder is a folder.'],
  ['new/', 'save2: new/ is a folder.'],
  ['./first', 'save2: ./first is also written by save1.'],
  ['first/x.csv', 'need one name for both a file and a folder'],
  ['folder/file/x.csv', 'cannot be written'],
])('writing to %s fails before anything is published', async (name, message) => {
  const subjob = writing(new FakeSubjob({ 'folder/file': '' }), 'first', name);
  await expect(subjob.run()).rejects.toThrow(message);
  expect(subjob.listing()).toEqual(['folder', 'folder/file']);
});

describe('after a kill in the middle of an append', () => {
  const ended = spawnSync(process.execPath, ['--version']).pid;

  async function killedAfter(added: string, staged = stagingName(ended)): Promise<FakeSubjob> {
    const subjob = new FakeSubjob({ 'out.csv': 'id\n1\n', [staged]: 'id\n20\n30\n' });
    await noteAppend(subjob.resolvePath(staged), subjob.resolvePath('out.csv'), 'id\n'.length);
    appendFileSync(subjob.resolvePath('out.csv'), added);
    const out = new OutputBuffer();
    out.text('4\n');
    subjob.enlist(new StagedFile(subjob, { node: 'save', name: 'out.csv' }, out, { ifExists: 'append' }));
    return subjob;
  }

  test.each([
    ['takes back a part of the rows', '20\n3', 'id\n1\n4\n'],
    ['keeps the rows if they are all there', '20\n30\n', 'id\n1\n20\n30\n4\n'],
    ['keeps what another program has added', '7\n', 'id\n1\n7\n4\n'],
  ])('the next run %s', async (_behaviour, added, text) => {
    const subjob = await killedAfter(added);
    await subjob.run();
    expect([subjob.listing(), subjob.text('out.csv')]).toEqual([['out.csv'], text]);
  });

  test('no rows follow the part that a run on another machine has left', async () => {
    const subjob = await killedAfter('20\n3', stagingName().replace('.', '.other'));
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 10_000));
    onTestFinished(() => clock.mockRestore());
    await expect(subjob.run()).rejects.toThrow('cut the file back to 5 bytes');
    expect(subjob.text('out.csv')).toBe('id\n1\n20\n3');
  });
});

describe.skipIf(process.platform === 'win32')('on POSIX', () => {
  test('it keeps the mode of the file it replaces', async () => {
    const subjob = writing(new FakeSubjob({ 'out.csv': 'old' }), 'out.csv');
    chmodSync(subjob.resolvePath('out.csv'), 0o664);
    await subjob.run();
    expect(statSync(subjob.resolvePath('out.csv')).mode & 0o777).toBe(0o664);
  });

  test.each(['real/old.csv', 'real/new.csv'])('it writes through a link to %s', async (target) => {
    const subjob = writing(new FakeSubjob({ 'real/old.csv': 'old' }), 'link.csv');
    symlinkSync(target, subjob.resolvePath('link.csv'));
    await subjob.run();
    expect([lstatSync(subjob.resolvePath('link.csv')).isSymbolicLink(), subjob.text(target)]).toEqual([true, 'new']);
  });

  test('it never replaces a pipe', async () => {
    const subjob = writing(new FakeSubjob(), 'pipe');
    execFileSync('mkfifo', [subjob.resolvePath('pipe')]);
    await expect(subjob.run()).rejects.toThrow('is a pipe or a device');
  });
});
