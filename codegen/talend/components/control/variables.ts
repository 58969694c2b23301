// tSetGlobalVar and tContextLoad.

import { setGlobal, type Assignment } from '../../control/variables.ts';
import { printed } from '../../java/column-values.ts';
import { columnValue } from '../../java/values.ts';
import { mentions } from '../../names.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { computing, controlValue } from './control-step.ts';

export function tSetGlobalVar(step: Step): void {
  // The values of one node cannot read each other, so one that does starts the next.
  const batches: Assignment[][] = [];
  for (const { KEY = '', VALUE = '' } of step.settings.table('VARIABLES')) {
    const assigned = setGlobal(step, step.constant(KEY), controlValue(step, VALUE));
    const batch = batches.at(-1);
    if (batch?.every(({ variable }) => !mentions(assigned, variable))) batch.push(...assigned);
    else batches.push(assigned);
  }
  if (step.inputs.length === 0) {
    for (const values of batches) step.add({ component: 'set-variables', values });
    return;
  }
  const [values] = batches;
  if (values === undefined || batches.length > 1) throw new Unconvertible('It sets no variable, or one of them twice.');
  if (mentions(values, 'sequence'))
    throw new Unconvertible('It counts for each row, and here only the last row is computed. Count in a map.');
  step.from().into({ component: 'set-variables', values }).give();
}

export function tContextLoad(step: Step): void {
  const { settings, conversion } = step;
  settings.ignore('PRINT_OPERATIONS', 'DISABLE_WARNINGS', 'DISABLE_INFO', 'DISABLE_ERROR');
  const isStrict = settings.flag('DIEONERROR');
  if (isStrict && settings.raw('NOT_LOAD_OLD_VARIABLE') === 'Error')
    step.note('A variable that is not loaded keeps its value, and does not fail the job.');
  const renamed = [...conversion.draft.contextSlots].find(([name, { variable }]) => name !== variable);
  if (renamed) throw new Unconvertible(`It may load \`${renamed[0]}\`, which has another name here.`);
  const flow = step.input();
  const [key, value] = (step.columns().length > 0 ? step.columns() : flow.columns).map(({ name }) =>
    flow.columns.find((column) => column.name === name),
  );
  if (key?.type !== 'String' || value === undefined)
    throw new Unconvertible('Its input needs a column of text for the key, and one for the value.');
  const asText = () =>
    computing([key, { ...value, type: 'String' }], ({ name }) =>
      name === key.name ? columnValue(flow.name, key) : printed(columnValue(flow.name, value), value),
    );
  const rows = value.type === 'String' ? step.from() : step.from().into(asText(), 'text');
  const skips = !isStrict || settings.raw('LOAD_NEW_VARIABLE') !== 'Error';
  rows.into({
    component: 'load-context',
    nameColumn: key.name,
    valueColumn: value.name,
    ...(skips && { ifUnknown: 'skip' }),
    ifGiven: 'replace',
  });
  step.note(
    'A null leaves its variable as it is, and a value that is not of its type fails the job. Dates must be yyyy-MM-dd HH:mm:ss.',
  );
}
