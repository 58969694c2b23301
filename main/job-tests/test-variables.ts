// Where a test's variables get their values. A test should give the same result on every machine, so the process's
// environment counts only where nothing else can: for kept sources, and for variables that have no other value.

import { withoutEntries } from '../../model/edits/entries.ts';
import { variableTest } from '../../model/edits/used-variables.ts';
import type { Variable } from '../../model/job.ts';
import { typeOf, type TypeKind } from '../../model/values/column.ts';
import { fromProcess } from '../../runtime/run/context-values.ts';
import type { Setup } from './test-case.ts';
import type { TestedJob } from './tested-job.ts';

const PLACEHOLDERS: Record<TypeKind, string> = {
  string: 'x',
  int: '0',
  decimal: '0',
  double: '0',
  boolean: 'false',
  date: '2000-01-01',
  time: '00:00:00',
  timestamp: '2000-01-01 00:00:00',
  bytes: 'AA==',
  json: 'null',
};

export function placeholderFor(variable: Variable): string {
  return PLACEHOLDERS[typeOf(variable).kind];
}

/** `fixed` overrules the process's environment. `lacking` has the variables that may be needed, and have no value. */
export function testVariables(tested: TestedJob, setup: Setup): { fixed: Map<string, string>; lacking: string[] } {
  const { context = {}, environments = {} } = tested.job;
  const chosen = new Map(Object.entries(environments[setup.environment ?? ''] ?? {}));
  const byPath = [...setup.given].filter(([, all]) => all.some(({ path }) => path !== undefined));
  const forPaths = mentioned(
    tested,
    byPath.map(([{ path }]) => path),
  );
  const [forKept, forRows] = [variablesOf(tested, setup.kept), variablesForRows(tested, setup.given.keys())];

  const [fixed, lacking] = [new Map(setup.context), new Array<string>()];
  for (const [name, variable] of Object.entries(context).filter(([one]) => !fixed.has(one))) {
    const [own, isInProcess] = [chosen.get(name) ?? variable.value, fromProcess(name).length > 0];
    if (own !== undefined) {
      if (isInProcess && !forKept.includes(name)) fixed.set(name, String(own));
    } else if (![...forRows, ...forPaths].includes(name)) fixed.set(name, placeholderFor(variable));
    else if (!isInProcess) lacking.push(name);
  }
  return { fixed, lacking };
}

export function variablesOf(tested: TestedJob, sources: readonly { readonly node: string }[]): string[] {
  return mentioned(
    tested,
    sources.map(({ node }) => tested.job.nodes[node]),
  );
}

/** The variables that may bear on rows, once these sources are replaced and the writers left out. */
export function variablesForRows(tested: TestedJob, replaced: Iterable<{ readonly node: string }>): string[] {
  const idle = [...tested.writers, ...Array.from(replaced, ({ node }) => node)];
  return mentioned(tested, [Object.values(withoutEntries(tested.job.nodes, idle)), tested.job.triggers]);
}

function mentioned({ job }: TestedJob, settings: readonly unknown[]): string[] {
  return Object.keys(job.context ?? {}).filter(variableTest(settings));
}
