import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { componentOutlines } from '../../components-lib/index.ts';
import type { SettingSchema } from '../../model/setting-schemas.ts';
import { project } from '../main/cli/command.ts';
import { caseFiles, expectCase } from '../support/job-case.ts';
import { readFiles } from '../support/run-job.ts';
import { scratchFolder } from '../support/scratch-folder.ts';

const STORED = path.join(import.meta.dirname, 'format-1');
const scratch = scratchFolder();

describe('a job of format 1', () => {
  for (const [name, jobCase] of caseFiles(path.join(STORED, 'cases'))) {
    it.concurrent(`${name}: ${jobCase.about}`, () => expectCase(jobCase));
  }
});

describe('a project of format 1', () => {
  async function copy() {
    const made = await project(scratch, {});
    cpSync(path.join(STORED, 'project'), made.folder, { recursive: true });
    return made;
  }

  it('loads from its stored watermark on', async () => {
    const { folder, millrace } = await copy();
    expect(await millrace('run', 'load.job.json', '--strict')).toMatchObject({ exit: 0 });
    expect(await readFiles(folder)).toMatchObject({
      'report.csv': 'city,labels\nLYON,#3 #5\nPORTO,#4\n',
      'messages.txt': '',
      'state/orders.json': expect.stringContaining('"5"'),
    });
  });

  it('passes its test', async () => {
    const { millrace } = await copy();
    expect(await millrace('test')).toMatchObject({ exit: 0, stdout: expect.stringContaining('1 passed') });
  });

  it('opens its unfinished job with no fault but the placeholder', async () => {
    const { millrace } = await copy();
    const { stdout } = await millrace('check', 'unfinished.job.json', '--json');
    expect(JSON.parse(stdout).diagnostics).toMatchObject([
      { node: 'sendMail', message: expect.stringContaining('Send the mail.') },
    ]);
  });
});

/** What a stored job may rely on: that a setting exists, may be left out, has a default, or takes a choice. */
function promisesOf(schema: SettingSchema, name: string): string[] {
  const members = Object.entries(schema.properties ?? {}).flatMap(([key, setting]) => [
    ...promisesOf(setting, `${name}.${key}`),
    ...(schema.required?.includes(key) ? [] : [`${name}.${key} = ${JSON.stringify(setting.default) ?? 'unset'}`]),
  ]);
  return [
    ...(schema.enum ?? (schema.type ? [`<${schema.type}>`] : [])).map((choice) => `${name}: ${choice}`),
    ...(schema.anyOf ?? []).flatMap((form) => promisesOf(form, name)),
    ...(schema.items ? promisesOf(schema.items, `${name}[]`) : []),
    ...members,
  ];
}

it('keeps every setting, choice and default, and records new ones', async () => {
  const file = path.join(STORED, 'settings.txt');
  const today = new Set(componentOutlines().flatMap(({ name, settings }) => promisesOf(settings, name)));
  const stored = readFileSync(file, 'utf8').split('\n').filter(Boolean);
  expect(stored.filter((promise) => !today.has(promise))).toEqual([]);
  await expect(`${[...today].sort().join('\n')}\n`).toMatchFileSnapshot(file);
});

it('has a stored job for every component', async () => {
  const stored = Object.values(await readFiles(STORED)).join();
  const unused = componentOutlines().filter(({ name }) => !stored.includes(`"component": "${name}"`));
  expect(unused.map(({ name }) => name)).toEqual([]);
});
