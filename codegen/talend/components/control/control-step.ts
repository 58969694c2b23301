// What the converters of control components share.

import { controlScope } from '../../control/job-scope.ts';
import type { TalendJob } from '../../item/process.ts';
import { blankOf, stored } from '../../java/column-values.ts';
import { translate } from '../../java/translate.ts';
import { tight } from '../../java/typescript.ts';
import type { JavaValue } from '../../java/values.ts';
import { mentions } from '../../names.ts';
import { columnOf, type TalendColumn } from '../../schema.ts';
import type { Step, Tail } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';

/** For an expression of a control node, which calls its input `row`. */
export function controlValue(step: Step, java: string): JavaValue {
  const rows = step.inputs.map(({ connection, columns }) => [connection.label, { name: 'row', columns }] as const);
  return translate(java, controlScope(step, Object.fromEntries(rows)));
}

/** Code that stops the job where the value is null. */
export const neverNull = ({ code, mayBeNull }: JavaValue) => (mayBeNull ? `${tight(code)}!` : code);

export const known = (code: string, type: JavaValue['type'] = 'String'): JavaValue => ({
  code,
  type,
  mayBeNull: false,
});

/** Whether any expression of the job may read it. */
export function isMentioned({ nodes, connections }: TalendJob, name: string): boolean {
  return mentions(
    [nodes.map(({ element }) => element), connections.map(({ parameters }) => [...parameters.values()])],
    name,
  );
}

export function refuseRows({ inputs }: Step): void {
  if (inputs.length > 0)
    throw new Unconvertible('It acts once for each row. Link the rows to a for-each, and put this step into its body.');
}

/** A source of one row, for a map that computes it. */
export function oneRow(step: Step): Tail {
  return step.add({ component: 'fixed-rows', columns: [{ name: 'once', type: 'int' }], rows: [[1]] }, 'once');
}

/** A map that gives these columns. One with no value is blank. */
export function computing(columns: readonly TalendColumn[], valueOf: (column: TalendColumn) => JavaValue | undefined) {
  if (columns.length === 0) throw new Unconvertible('Its schema has no columns.');
  const computed = columns.map((column) => {
    const { name, type } = columnOf(column);
    return { name, type, value: stored(valueOf(column) ?? blankOf(column), column) };
  });
  return { component: 'map', outputs: [{ name: 'out', columns: computed }] };
}
