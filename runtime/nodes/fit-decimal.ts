import { messageOf } from '../../model/values/error-message.ts';
import type { Exact } from '../../model/values/exact.ts';
import { decimal } from '../../model/values/store.ts';
import { JobError } from '../run/job-error.ts';

interface DecimalColumn {
  readonly column: string;
  readonly precision: number;
  readonly scale: number;
}

/** For a widened column that 38 digits could not make wide enough for every value. */
export function fitDecimal(value: Exact, into: DecimalColumn, node: string): Exact;
export function fitDecimal(value: Exact | null, into: DecimalColumn, node: string): Exact | null;
export function fitDecimal(
  value: Exact | null,
  { column, precision, scale }: DecimalColumn,
  node: string,
): Exact | null {
  try {
    return value === null ? null : decimal(value, precision, scale);
  } catch (error) {
    throw new JobError(`${column}: ${messageOf(error)}.`, { node });
  }
}
