// Installs Millrace as a user would. Both ways work from a copy of the checkout, so that dist/ here is never rebuilt.

import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { appRoot } from '../../main/app-paths.ts';
import { runSample } from '../../main/desktop/smoke-test.ts';
import { expectPage } from '../support/expect-page.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { startStudioCommand } from '../support/studio-command.ts';
import { newUserEnvironment } from '../support/user-environment.ts';

const run = promisify(execFile);

function npm(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const script = process.env.npm_execpath;
  if (script === undefined) throw new Error('Run this suite through npm: npm run test:all -- .registry.test.ts');
  const NODE_EXTRA_CA_CERTS = process.env.TEST_NPM_CA_CERTS || undefined;
  return run(process.execPath, [script, ...args], { cwd, env: { ...process.env, NODE_EXTRA_CA_CERTS, ...env } });
}

/** What a commit of the checkout, as it is now, would hold. */
async function copyCheckout(parent: string): Promise<string> {
  const copy = mkdtempSync(path.join(parent, 'checkout-'));
  const { stdout } = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: appRoot,
  });
  for (const file of stdout.split('\0').filter((name) => name !== '' && existsSync(path.join(appRoot, name)))) {
    cpSync(path.join(appRoot, file), path.join(copy, file));
  }
  return copy;
}

/** Each gives what to pass to `npm install`. */
const SOURCES: Record<string, (checkout: string) => Promise<string>> = {
  'npm pack': async (checkout) => {
    symlinkSync(path.join(appRoot, 'node_modules'), path.join(checkout, 'node_modules'), 'junction');
    // Packing builds, unless it finds a build of the same sources.
    if (process.env.TEST_SHORT) cpSync(path.join(appRoot, 'dist'), path.join(checkout, 'dist'), { recursive: true });
    const { stdout } = await npm(checkout, ['pack', '--silent']);
    return path.join(checkout, stdout.trim());
  },

  'a git+file: URL': async (checkout) => {
    const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
    for (const args of [['init'], ['add', '.'], [...author, 'commit', '--quiet', '--no-verify', '-m', 'Test']]) {
      await run('git', args, { cwd: checkout });
    }
    return `git+${pathToFileURL(checkout).href}`;
  },
};

/** From git, npm installs every development package first, which takes minutes. */
const TRIED = Object.entries(SOURCES).slice(0, process.env.TEST_SHORT ? 1 : undefined);

describe.runIf(process.env.TEST_SKIP_NOTHING === '1').each(TRIED)('installed from %s', (_, source) => {
  const scratch = scratchFolder();
  const installed = path.join(scratch, 'node_modules', 'millrace');
  const millrace = path.join(installed, 'dist', 'cli', 'millrace.js');
  // Apart from the installation, so that the checkout cannot find packages there.
  const elsewhere = scratchFolder();

  beforeAll(async () => {
    writeFileSync(path.join(scratch, 'package.json'), '{ "private": true }');
    await npm(scratch, ['install', '--prefer-offline', await source(await copyCheckout(elsewhere))]);
  }, 600_000);

  it.each(['customers-by-city', 'flights-by-state', 'nightly-load'])('millrace runs the sample %s', async (name) => {
    const sample = path.join(scratch, name);
    cpSync(path.join(installed, 'samples', name), sample, { recursive: true });
    const job = path.join(name, `${name}.job.json`);
    const command = ['exec', '--no', '--', 'millrace', 'run', job, '--report', 'report.json'];
    await npm(scratch, command, newUserEnvironment(elsewhere));
    expect(JSON.parse(readFileSync(path.join(scratch, 'report.json'), 'utf8'))).toMatchObject({
      status: 'succeeded',
    });
  });

  it('holds the build, the samples and the lessons, and no sources, tests or source maps', () => {
    const own = readdirSync(installed).filter((name) => name !== 'node_modules');
    expect(own.sort()).toEqual(['LICENSE', 'README.md', 'dist', 'lessons', 'package.json', 'samples']);
    const built = readdirSync(path.join(installed, 'dist'), { recursive: true, encoding: 'utf8' });
    expect(built.filter((file) => /\.(tsx?|map)$/.test(file))).toEqual([]);
  });

  it('millrace studio --browser serves the page and runs a sample', async () => {
    const args = ['--browser', '--no-open', '--port', '0'];
    const url = await startStudioCommand(millrace, args, newUserEnvironment(elsewhere)).firstLine();
    await expectPage(url);
    await runSample(url);
  });
});
