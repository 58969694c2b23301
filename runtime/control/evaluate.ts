// The expressions of control nodes. With no input, their row is empty.

import type { Value } from '../../model/values/column.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { RowError } from '../../model/values/row-error.ts';
import { rowFailure } from '../nodes/row-failure.ts';
import { JobError } from '../run/job-error.ts';

export interface Assignment<Row> {
  readonly variable: string;
  readonly type: string;
  readonly value: (row: Row) => Value;
}

export function evaluate<Row extends object, Result>(
  node: string,
  step: string,
  compute: (row: Row) => Result,
  row: Row,
): Result {
  try {
    return compute(row);
  } catch (error) {
    if (error instanceof JobError) throw new JobError(`${step}: ${error.message}`, { node });
    if (Object.keys(row).length > 0) throw rowFailure(node, step, error, row);
    throw new JobError(`${step}: ${messageOf(error)}.`, { node });
  }
}

/** By the variable that each is for. */
export function valuesFor<Row extends object>(
  node: string,
  assignments: readonly Assignment<Row>[],
  row: Row,
): Record<string, NonNullable<Value>> {
  const valueOf = ({ variable, value }: Assignment<Row>) =>
    evaluate(node, variable, () => value(row) ?? refuseNull(), row);
  return Object.fromEntries(assignments.map((assignment) => [assignment.variable, valueOf(assignment)]));
}

function refuseNull(): never {
  throw new RowError('a variable cannot be null. Give a value for that case with ??');
}
