// A breakpoint's condition, checked and compiled as a filter's is.

import { pathToFileURL } from 'node:url';
import type { Expression } from '../../../components-lib/expression.ts';
import { parseJob } from '../../../model/job-file.ts';
import type { JobProject } from '../../../model/job-project.ts';
import { UsageError } from '../../../runtime/run/job-error.ts';
import { runtimeFolder } from '../../app-paths.ts';
import { pipeline } from '../requests.ts';

/** It reads the link's row as `row`. Nothing is run. */
export async function checkCondition(
  text: string,
  link: string,
  source: string,
  project?: JobProject,
): Promise<(Expression & { ownNames: readonly string[] }) | { fault: string }> {
  const [{ checkJob }, { compileExpressions }] = await Promise.all([
    pipeline(),
    import('../../../codegen/check/expressions/remembered.ts'),
  ]);
  const { links } = checkJob(text, project).outline;
  const columns = Object.hasOwn(links, link) ? links[link]?.columns : undefined;
  if (columns === undefined) return { fault: `The columns of \`${link}\` are not known. See Problems.` };
  const context = Object.entries(parseJob(text).job?.context ?? {}).map(([name, { type }]) => ({ name, type }));
  const path = ['condition'];
  const request = { source, path, use: { kind: 'condition' }, rows: [{ name: 'row', columns }] } as const;
  const { faults, expressionAt, ownNames } = compileExpressions([request], context, project?.routines);
  return faults[0] ? { fault: `The condition ${faults[0].message}` } : { ...expressionAt(path), ownNames };
}

/** A module that the job's process can load without awaiting, since it loads it in the middle of a row. */
export async function conditionModule(
  text: string,
  link: string,
  source: string,
  project?: JobProject,
): Promise<string> {
  const checked = await checkCondition(text, link, source, project);
  if ('fault' in checked) throw new UsageError(`The breakpoint on \`${link}\` has an error. ${checked.fault}`);
  const [{ bundleJob }, { createImports }, { createNames }, { transform }] = await Promise.all([
    import('../../../codegen/bundle/bundle.ts'),
    import('../../../codegen/emit/imports.ts'),
    import('../../../codegen/emit/names.ts'),
    import('esbuild'),
  ]);
  const imports = createImports(createNames([...checked.ownNames, 'row', 'holds']));
  const holds = `export const holds = (row, context) => (${imports.write(checked.code)}\n);`;
  const { script } = await bundleJob(`${imports.statement()}\n${holds}`, runtimeFolder);
  const define = { 'import.meta.url': JSON.stringify(pathToFileURL(runtimeFolder).href) };
  return (await transform(script, { format: 'cjs', define })).code;
}
