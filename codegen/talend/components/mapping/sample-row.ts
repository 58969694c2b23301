// tSampleRow: the rows whose numbers are in a list such as `1,5,10..20`.

import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { copiedByName } from '../reshape.ts';
import { withOwnColumns } from './copies.ts';
import { feedOf } from './feed.ts';
import { addMap } from './map-plan.ts';

export function tSampleRow(step: Step): void {
  const ranges = step.constant(step.settings.raw('RANGE', '"1,5,10..20"')).split(',').map(rangeOf);
  const [only] = ranges;
  if (only && ranges.length === 1 && only.first >= 1 && only.last >= only.first) {
    const feed = withOwnColumns(step, feedOf(step));
    const offset = only.first - 1;
    const limit = step.add({ component: 'limit', count: only.last - offset, ...(offset > 0 && { offset }) });
    feed.end(limit.node);
    limit.give();
    return;
  }
  const main = feedOf(step);
  const tests = ranges.map(({ first, last }) =>
    first === last ? `vars.number === ${first}` : `(vars.number >= ${first} && vars.number <= ${last})`,
  );
  addMap(step, main, {
    vars: [{ name: 'number', value: '(previous.number ?? 0) + 1', remember: 'int' }],
    outputs: [
      { flow: step.outputs('FLOW')[0], filter: tests.join(' || '), columns: copiedByName(main, step.columns()) },
    ],
  });
}

function rangeOf(text: string): { first: number; last: number } {
  const [, first, last = first] = /^(\d{1,10})(?:\.\.(\d{1,10}))?$/.exec(text) ?? [];
  if (first === undefined)
    throw new Unconvertible(`Its range has \`${text}\`, which is neither a number nor \`10..20\`.`);
  return { first: Number(first), last: Number(last) };
}
