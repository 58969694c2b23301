import type { Value } from '../../model/values/column.ts';
import * as exact from '../../model/values/exact.ts';
import { comparePoints, plusUnits, pointOf, textOfPoint } from '../library/moment.ts';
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
  range: Range & { readonly unit?: 'day' | 'week' | 'month' | 'year' },
  onRow: RowHandler<string>,
) {
  const [from, to] = endsOf(range);
  const [first, last] = [pointOf(from), pointOf(to)];
  const { step = 1, unit = 'day' } = range;
  function* dates() {
    let point = first;
    for (let steps = step; comparePoints(point, last) * step <= 0; steps += step) {
      yield textOfPoint(point);
      point = plusUnits(first, steps, unit);
    }
  }
  return giveRows(subjob, stage, dates(), onRow);
}
