// What becomes of a row error.

import { messageOf } from '../../model/values/error-message.ts';
import { showValue } from '../../model/values/row-error.ts';
import { JobError } from '../run/job-error.ts';
import type { Subjob } from '../run/subjob.ts';

const MOST_COLUMNS_SHOWN = 12;

/** Fails the job. `step` says what was being computed. A failure from a later node passes through as it is. */
export function rowFailure(node: string, step: string, thrown: unknown, row: object): JobError {
  if (thrown instanceof JobError) return thrown;
  const values = Object.entries(row).map(([name, value]) => `${name} = ${showValue(value)}`);
  const shown = [...values.slice(0, MOST_COLUMNS_SHOWN), ...(values.length > MOST_COLUMNS_SHOWN ? ['…'] : [])];
  const message = `${step}: ${messageOf(thrown)}. The row has ${shown.join(', ')}.`;
  return Object.assign(new JobError(message, { node }), { row });
}

/** Counts a row for a map's errors output, and gives its message. */
export function rejectRow(subjob: Subjob, step: string, thrown: unknown): string {
  subjob.totals.rejected++;
  return subjob.variables.redact(`${step}: ${messageOf(thrown)}`).toWellFormed();
}
