// The settings of a whole Talend job, and what they run before its first subjob.

import { literal } from '../../../components-lib/code.ts';
import type { Conversion } from '../conversion.ts';
import { addNode } from '../draft.ts';
import { Step, type Tail } from '../step.ts';
import { Unconvertible } from '../unconvertible.ts';
import { readContextTable } from './context-table.ts';
import { PID } from './job-scope.ts';
import { leaveTodo } from './todo.ts';

const NOTED: Readonly<Record<string, string>> = {
  MULTI_THREAD_EXECATION:
    'Talend ran the subjobs at the same time. Here they run one after another, each on all cores.',
  ON_STATCATCHER_FLAG: "The job's own statistics are not written. Use --report.",
  ON_LOGCATCHER_FLAG: "The job's own log is not written. Messages go to standard error, and to --report.",
  ON_METERCATCHER_FLAG: "The job's own row counts are not written. Use --report.",
};

/** Names the nodes that come from no Talend node. */
export const JOB = 'job';

export function convertJobSettings(conversion: Conversion): void {
  const { source, draft } = conversion;
  const isOn = (name: string) => source.parameters.get(name)?.value === 'true';
  for (const [name, text] of Object.entries(NOTED)) if (isOn(name)) draft.remarks.push({ kind: 'note', text });
  if (!isOn('IMPLICIT_TCONTEXTLOAD')) return;
  const element = { name: 'parameters', attributes: {}, children: [], text: '' };
  const node = { name: JOB, component: '', at: [0, 0], parameters: source.parameters, schemas: [], element } as const;
  try {
    loadImplicitly(new Step(node, conversion));
  } catch (error) {
    if (!(error instanceof Unconvertible)) throw error;
    leaveTodo(conversion, JOB, `The job loads its context implicitly. ${error.message}`);
  }
}

function loadImplicitly(step: Step): void {
  const pairs = step.settings.flag('FROM_DATABASE_FLAG_IMPLICIT_CONTEXT')
    ? readContextTable(step)
    : readContextFile(step);
  pairs.into(
    { component: 'load-context', nameColumn: 'key', valueColumn: 'value', ifUnknown: 'skip', ifGiven: 'replace' },
    'context',
  );
}

function readContextFile(step: Step): Tail {
  const { settings } = step;
  const separator = step.constant(settings.raw('FIELDSEPARATOR'));
  if (!/^[=;,:\t ]+$/.test(separator))
    throw new Unconvertible('Its separator is a pattern. Read the file here, and link that to a load-context.');
  const path = step.path(settings.raw('IMPLICIT_TCONTEXTLOAD_FILE'));
  const lines = step.add(
    { component: 'read-lines', path, columns: [{ name: 'text', type: 'string' }], skipEmpty: true },
    'contextFile',
  );
  const side = (name: string, take: string) => ({
    name,
    type: 'string',
    value: `Text.${take}(${lines.link}.text, ${literal(separator)})`,
  });
  step.note('A missing context file fails the job. Talend went on with the values that it had.');
  return lines.into(
    { component: 'map', outputs: [{ name: 'pairs', columns: [side('key', 'before'), side('value', 'after')] }] },
    'contextPairs',
  );
}

/** Talend gives each run six random letters. */
export function drawPid({ draft }: Conversion): string | undefined {
  const variable = draft.globalSlots.get(PID)?.variable;
  if (variable === undefined) return undefined;
  return addNode(
    draft,
    'drawPid',
    { component: 'set-variables', values: [{ variable, value: 'Text.left(Hashes.uuid(), 6)' }] },
    JOB,
  );
}
