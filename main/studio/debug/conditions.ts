// A breakpoint's condition, checked and compiled as a filter's is.

import { pathToFileURL } from 'node:url';
import type { Expression } from '../../../components-lib/expression.ts';
import { parseJob } from '../../../model/job-file.ts';
import { UsageError } from '../../../runtime/run/job-error.ts';
import { runtimeFolder } from '../../app-paths.ts';
import { pipeline } from '../requests.ts';

/** It reads the link's row as `row`. Nothing is run. */
export async function checkCondition(
  text: string,
  link: string,
  source: string,
): Promise<Expression | { fault: string }> {
  const [{ checkJob }, { compileExpressions }] = await Promise.all([
    pipeline(),
    import('../../../codegen/check/expressions/remembered.ts'),
  ]);
  const { links } = checkJob(text).outline;
  const columns = Object.hasOwn(links, link) ? links[link]?.columns : undefined;
  if (columns === undefined) return { fault: `The columns of \`${link}\` are not known. See Problems.` };
  const context = Object.entries(parseJob(text).job?.context ?? {}).map(([name, { type }]) => ({ name, type }));
  const path = ['condition'];
  const request = { source, path, use: { kind: 'condition' }, rows: [{ name: 'row', columns }] } as const;
  const { faults, expressionAt } = compileExpressions([request], context);
  return faults[0] ? { fault: `The condition ${faults[0].message}` } : expressionAt(path);
}

/** A module that the job's process can load without awaiting, since it loads it in the middle of a row. */
export async function conditionModule(text: string, link: string, source: string): Promise<string> {
  const checked = await checkCondition(text, link, source);
  if ('fault' in checked) throw new UsageError(`The breakpoint on \`${link}\` has an error. ${checked.fault}`);
  const [{ bundleJob }, { RUNTIME_MODULE }, { transform }] = await Promise.all([
    import('../../../codegen/bundle/bundle.ts'),
    import('../../../codegen/emit/imports.ts'),
    import('esbuild'),
  ]);
  const code = checked.code.map((part) => {
    if (typeof part === 'string') return part;
    return 'runtime' in part ? `__runtime.${part.runtime}` : part.scope;
  });
  const { script } = await bundleJob(
    `import * as __runtime from './${RUNTIME_MODULE}.js';\nexport const holds = (row, context) => (${code.join('')}\n);`,
    runtimeFolder,
  );
  const define = { 'import.meta.url': JSON.stringify(pathToFileURL(runtimeFolder).href) };
  return (await transform(script, { format: 'cjs', define })).code;
}
