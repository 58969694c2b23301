// What rewritten statements call, beside what expressions do.

import { fromDouble, toText, type Exact } from '../../../model/values/exact.ts';
import { RowError, shortened } from '../../../model/values/row-error.ts';

const MOST_DIGITS = 1000;

/** For a variable that is multiplied again and again. It would gain digits with each row, and slow the job to a halt. */
export function notTooLong<Held extends Exact | null | undefined>(value: Held, variable: string): Held {
  if (typeof value !== 'string' || value.length <= MOST_DIGITS) return value;
  throw new RowError(`${variable} has grown to more than ${MOST_DIGITS} digits: round it with Numbers.round`);
}

/** For a column of a row that is copied whole, and may well be emitted later. */
export function withAllDigits(value: Exact): number;
export function withAllDigits(value: Exact | null): number | null;
export function withAllDigits(value: Exact | null): number | null {
  if (typeof value !== 'string') return value;
  if (fromDouble(Number(value)) === value) return Number(value);
  throw new RowError(
    `${shortened(toText(value))} would lose digits in a copy of the row: keep it in a variable of its own`,
  );
}
