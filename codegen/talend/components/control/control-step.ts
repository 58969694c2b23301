// What the converters of control components share.

import { controlScope } from '../../control/job-scope.ts';
import type { TalendJob } from '../../item/process.ts';
import { blankOf } from '../../java/column-values.ts';
import { translate } from '../../java/translate.ts';
import type { JavaValue } from '../../java/values.ts';
import { mentions } from '../../names.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step, Tail } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { inputAsRow, requireColumns } from '../columns.ts';
import { mapColumn, mapNode } from '../reshape.ts';

/** For an expression of a control node, which calls its input `row`. */
export function controlValue(step: Step, java: string): JavaValue {
  return translate(java, controlScope(step, inputAsRow(step)));
}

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
  requireColumns(columns);
  return mapNode(columns.map((column) => mapColumn(column, valueOf(column) ?? blankOf(column))));
}
