import type { Present } from '../../model/values/column.ts';
import type { Exact } from '../../model/values/exact.ts';

/** The value of an `int` or `decimal` column, which the compiler knows only as a value. */
export const asExact = (value: Present): Exact => (typeof value === 'string' ? value : Number(value));
