// Does what a page's fenced blocks show, from the top down. "Examples in the manual" in docs/architecture.md has the marks.

import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect } from 'vitest';
import { checkJob } from '../../codegen/pipeline.ts';
import { projectWithCalls } from '../../main/jobs/called-jobs.ts';
import { columns, through } from '../support/job-parts.ts';
import { writeFiles } from '../support/run-job.ts';
import type { Block, Page } from './pages.ts';
import { expectAsShown, runBlock, type Terminal } from './shown-commands.ts';
import { isWholeJob, jsonFaults } from './shown-json.ts';

const MARKS = ['file', 'shows', 'exit', 'as', 'columns', 'context', 'skip'];

export async function followPage({ blocks }: Page, root: string): Promise<void> {
  const terminal = { root, folder: root };
  await writeFiles(root, {});
  for (const block of blocks) await follow(block, terminal);
}

async function follow(block: Block, terminal: Terminal): Promise<void> {
  const { language, marks, text } = block;
  expect(MARKS, text).toEqual(expect.arrayContaining(Object.keys(marks)));
  if (marks.file !== undefined) await writeFiles(terminal.folder, { [marks.file]: `${text}\n` });

  if (marks.shows !== undefined)
    expectAsShown(await readFile(path.join(terminal.folder, marks.shows), 'utf8'), text, marks.shows);
  else if (language === 'json') await checkJson(block, terminal.folder);
  else if (marks.skip !== undefined) expect(marks.skip, `A skip mark gives its reason:\n${text}`).toMatch(/\w+ \w+/);
  else if (marks.columns !== undefined) await checkExpressions(block, terminal.folder);
  else if (language === 'sh' || language === 'console') await runBlock(block, terminal);
  else expect(marks.file, `Nothing checks this block, and it has no skip mark:\n${text}`).toBeDefined();
}

async function checkJson({ marks, text }: Block, folder: string): Promise<void> {
  expect(jsonFaults(text, marks.as), text).toEqual([]);
  if (marks.as === undefined && isWholeJob(text))
    expect(await errorsOf(text, path.join(folder, path.dirname(marks.file ?? ''))), text).toEqual([]);
}

/** Each line becomes a variable of a map that reads the link `row`. */
async function checkExpressions({ marks, text }: Block, folder: string): Promise<void> {
  const specsOf = (list = '') => list.split(', ').filter((spec) => spec !== '');
  const values = text.split('\n').flatMap((line) => line.replace(/(^|\s)\/\/.*/, '').trim() || []);
  const map = {
    component: 'map',
    vars: values.map((value, at) => ({ name: `line${at + 1}`, value })),
    outputs: [{ name: 'out', columns: [{ name: 'one', type: 'int', value: '1' }] }],
  };
  const context = Object.fromEntries(columns(...specsOf(marks.context)).map(({ name, type }) => [name, { type }]));
  const drawn = through(specsOf(marks.columns), map, { context });
  const links = { row: { from: 'load', to: 'step' }, out: { from: 'step', to: 'save_b' } };
  expect(await errorsOf(JSON.stringify({ ...drawn, links }), folder), text).toEqual([]);
}

async function errorsOf(jobText: string, folder: string): Promise<string[]> {
  const { diagnostics } = checkJob(jobText, await projectWithCalls(folder, jobText)).outline;
  return diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message);
}
