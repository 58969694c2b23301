import type { Value } from '../../model/values/column.ts';
import * as exact from '../../model/values/exact.ts';
import { makeDate } from '../../model/values/temporal.ts';
import { JobError } from '../run/job-error.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { evaluate } from './evaluate.ts';
import { giveRows } from './give-rows.ts';

interface Range {
  readonly node: string;
  readonly from: () => Value;
  readonly to: () => Value;
  readonly step?: number;
}

const DAY_MS = 86_400_000;
const UNITS = { day: { days: 1 }, week: { days: 7 }, month: { months: 1 }, year: { months: 12 } } as const;

function endsOf({ node, from, to }: Range): [string, string] {
  const end = (name: string, compute: () => Value) => {
    const value = evaluate(node, name, compute, {});
    if (value === null) throw new JobError(`${name} is null, so the range has no end there.`, { node });
    return String(value);
  };
  return [end('from', from), end('to', to)];
}

export function giveNumbers(subjob: Subjob, stage: Stage, range: Range, onRow: RowHandler<number | string>) {
  const [from, to] = endsOf(range);
  const [last, step] = [BigInt(to), BigInt(range.step ?? 1)];
  function* numbers() {
    for (let at = BigInt(from); step > 0 ? at <= last : at >= last; at += step) yield exact.parse(String(at)) ?? 0;
  }
  return giveRows(subjob, stage, numbers(), onRow);
}

/** Each date is counted from the first, so the 31st comes back after a shorter month. */
export function giveDates(
  subjob: Subjob,
  stage: Stage,
  range: Range & { readonly unit?: keyof typeof UNITS },
  onRow: RowHandler<string>,
) {
  const [from, to] = endsOf(range);
  const { step = 1, unit = 'day' } = range;
  const size = UNITS[unit];
  function* dates() {
    for (let steps = 0; ; steps += step) {
      const date = 'days' in size ? plusDays(from, steps * size.days) : plusMonths(from, steps * size.months);
      if (date === undefined || (step > 0 ? date > to : date < to)) return;
      yield date;
    }
  }
  return giveRows(subjob, stage, dates(), onRow);
}

function plusDays(date: string, days: number): string | undefined {
  const later = new Date(Date.parse(date) + days * DAY_MS);
  return makeDate(later.getUTCFullYear(), later.getUTCMonth() + 1, later.getUTCDate());
}

function plusMonths(date: string, months: number): string | undefined {
  const [year = 1, month = 1, day = 1] = date.split('-').map(Number);
  const count = year * 12 + month - 1 + months;
  const on = (earlier: number) => makeDate(Math.floor(count / 12), (count % 12) + 1, day - earlier);
  return on(0) ?? on(1) ?? on(2) ?? on(3);
}
