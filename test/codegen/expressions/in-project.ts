// Checks and runs jobs that have routines, in this process.

import { transform } from 'esbuild';
import { checkJob, generateBareCode } from '../../../codegen/pipeline.ts';
import * as runtime from '../../../runtime/index.ts';
import { runLoaded } from '../../partitioning/run-in-process.ts';

/** The text of each routine, by the stem of its file's name. */
export type RoutineTexts = Record<string, string>;

export function projectWith(texts: RoutineTexts) {
  const routines = Object.entries(texts).map(([name, text]) => ({ file: `routines/${name}.ts`, text }));
  return { steps: [], text: '{}', routines };
}

export const checkIn = (job: object, texts: RoutineTexts = {}) => checkJob(JSON.stringify(job), projectWith(texts));

export const messagesOf = (job: object, texts?: RoutineTexts) =>
  checkIn(job, texts).outline.diagnostics.map(({ message }) => message);

/** Gives the lines of each file that it wrote, or its failure. */
export async function runIn(job: object, files: object, { routines = {}, partitions = 1, memory = 2 ** 30 } = {}) {
  const checked = checkIn(job, routines);
  if (checked.plan === undefined) throw new Error(messagesOf(job, routines).join('\n'));
  const { code } = await transform(generateBareCode(checked, 'case'), { loader: 'ts', format: 'cjs' });
  let definition;
  const own = { runJob: (given) => (definition = given), useUtc: () => undefined };
  new Function('require', code)(() => ({ ...runtime, ...own }));
  const { written = {}, ...rest } = await runLoaded(definition, files, partitions, memory);
  return {
    ...rest,
    ...Object.fromEntries(Object.entries(written).map(([name, text]) => [name, text.split('\n').slice(1, -1)])),
  };
}
