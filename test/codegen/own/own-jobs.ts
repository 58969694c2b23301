// Jobs in a project that has components of its own, among them those that the manual shows.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { transform } from 'esbuild';
import { checkJob, generateBareCode } from '../../../codegen/pipeline.ts';
import * as runtime from '../../../runtime/index.ts';
import { runLoaded } from '../../partitioning/run-in-process.ts';
import { job, read, through } from '../../support/job-parts.ts';

const MANUAL = readFileSync(path.join(import.meta.dirname, '../../../docs/reference/own-components.md'), 'utf8');

/** By file. */
export const DOCUMENTED = Object.fromEntries(
  Array.from(MANUAL.matchAll(/^```ts file=\S+\n(\/\/ (components\/\S+)\n.*?)^```/gms), ([, text, file]) => [
    file,
    text,
  ]),
);

export const PAYEES = 'name,account\nAda,gb82 west 1234 5698 7654 32\nBo,GB82WEST12345698765433\nCy,\n';

export const payees = job(
  {
    load: read('in.csv', 'name string', 'account string?'),
    tidy: JSON.parse(/^```json\n(.*?)^```/ms.exec(MANUAL)[1]),
  },
  { all: 'load > tidy', good: 'tidy > good.csv', bad: 'tidy.reject > bad.csv' },
);

export function projectWith(files: Record<string, string>) {
  return {
    steps: [],
    text: '{ "millrace": 1 }',
    components: Object.entries(files).map(([file, text]) => ({ file, text })),
  };
}

/** The file of `./step`. Its `top` is on line 2, and its `members` start on line 4. */
export function step(members: string, top = '') {
  const imports = `import { columnList, defineComponent, exact, inputColumn, newColumnName, template, z } from 'millrace';`;
  const definition = `export default defineComponent({ title: 'Step', description: 'A step.',\n${members}\n});`;
  return { 'components/step.ts': `${imports}\n${top}\n${definition}\n` };
}

export const stepping = (specs: string[], settings = {}) => through(specs, { component: './step', ...settings });

export const checkWith = (files: Record<string, string>, drawn: object) =>
  checkJob(JSON.stringify(drawn), projectWith(files));

export const problemsOf = (files: Record<string, string>, drawn: object) =>
  checkWith(files, drawn).outline.diagnostics.map(({ message }) => message);

export async function loadWith(files: Record<string, string>, drawn: object) {
  const checked = checkWith(files, drawn);
  if (checked.plan === undefined) throw new Error(checked.outline.diagnostics[0].message);
  const { code } = await transform(generateBareCode(checked, 'case'), { loader: 'ts', format: 'cjs' });
  let definition;
  new Function('require', `'use strict';${code}`)(() => ({ ...runtime, runJob: (given) => (definition = given) }));
  return definition;
}

/** Gives out.csv, or the failure. */
export async function outcomeOf(files: Record<string, string>, drawn: object, input?: string, partitions = 1) {
  const { written, failure } = await runLoaded(
    await loadWith(files, drawn),
    input ? { 'in.csv': input } : {},
    partitions,
  );
  return failure ?? written['out.csv'];
}
