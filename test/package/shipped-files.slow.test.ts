// electron-builder itself packs the app here, around an empty file in place of Electron's binary.

import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { beforeAll, describe, expect, it } from 'vitest';
import { appRoot } from '../../main/app-paths.ts';
import { runSample } from '../../main/desktop/smoke-test.ts';
import { expectPage } from '../support/expect-page.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { startStudioCommand } from '../support/studio-command.ts';
import { newUserEnvironment } from '../support/user-environment.ts';

const run = promisify(execFile);
const scratch = scratchFolder();
const output = path.join(scratch, 'Program Files');

// A Mac app needs the real Electron's property lists, so a Mac packs for Linux. The app's own files are the same.
const system = process.platform === 'win32' ? 'win' : 'linux';
const app = path.join(output, `${system}-unpacked`, 'resources', 'app');

async function pack(): Promise<void> {
  const electronDist = path.join(scratch, 'electron-dist');
  mkdirSync(electronDist);
  writeFileSync(path.join(electronDist, system === 'win' ? 'electron.exe' : 'electron'), '');
  const settings = [`electronDist=${electronDist}`, `directories.output=${output}`, 'win.signAndEditExecutable=false'];
  const builder = path.join(appRoot, 'node_modules', 'electron-builder', 'cli.js');
  await run(process.execPath, [builder, `--${system}`, '--dir', '--x64', ...settings.map((it) => `--config.${it}`)], {
    cwd: appRoot,
    // When it sees Vitest it makes hard links, which would tie these files to the checkout's.
    env: { ...process.env, NO_UPDATE_NOTIFIER: '1', VITEST: undefined },
  });
}

/** Puts what Electron has built in where Node finds it, above the app's folder. */
async function provideElectron(): Promise<void> {
  const modules = path.join(scratch, 'node_modules');
  const fake = JSON.stringify(path.join(appRoot, 'test', 'support', 'fake-electron.ts'));
  const contents = `import { app } from ${fake}; export * from ${fake}; Object.assign(app, { exit: process.exit, isPackaged: false });`;
  const outfile = path.join(modules, 'electron', 'index.js');
  await build({ stdin: { contents, resolveDir: appRoot }, outfile, bundle: true, platform: 'node', format: 'esm' });
  writeFileSync(path.join(modules, 'electron', 'package.json'), '{ "type": "module", "main": "index.js" }');
}

function describeFiles(): string[] {
  return ['.', ...readdirSync(app, { recursive: true, encoding: 'utf8' })].sort().map((file) => {
    const { size, mtimeMs } = statSync(path.join(app, file));
    return `${file} ${size} ${mtimeMs}`;
  });
}

describe('the files that electron-builder ships', () => {
  let asInstalled: string[];
  beforeAll(async () => {
    await pack();
    await provideElectron();
    asInstalled = describeFiles();
  }, 300_000);

  it('hold no sources, declarations or development tools', () => {
    expect(readdirSync(app).sort()).toEqual(['LICENSE', 'dist', 'lessons', 'node_modules', 'package.json', 'samples']);
    expect(asInstalled.filter((line) => /\.d\.ts \d|^node_modules.(vite|electron|react) /.test(line))).toEqual([]);
  });

  it('serve the studio and run a sample, and are left as they were', async () => {
    const millrace = path.join(app, 'dist', 'cli', 'millrace.js');
    const url = await startStudioCommand(millrace, ['--browser', '--no-open'], newUserEnvironment(scratch)).firstLine();
    await expectPage(url);
    await runSample(url);
    expect(describeFiles()).toEqual(asInstalled);
  });

  it("pass the desktop app's smoke test, from the entry that package.json names, and are left as they were", async () => {
    const report = path.join(scratch, 'smoke.txt');
    const env = { ...process.env, ...newUserEnvironment(scratch) };
    await run(process.execPath, [app, `--smoke-test=${report}`], { cwd: app, env });
    expect(readFileSync(report, 'utf8')).toBe('passed\n');
    expect(describeFiles()).toEqual(asInstalled);
  });
});
