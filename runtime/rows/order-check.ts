import type { Column, Columns } from '../../model/values/column.ts';
import { JobError } from '../run/job-error.ts';
import { keyOf, rowOrder, type KeyList } from './key-encoding.ts';

/** Takes a link's rows in turn, and says of each whether its key differs from the one before. */
export type OrderCheck<Row> = (row: Row) => boolean;

/** With `fail`, it fails at the first row that is out of order. */
export function orderCheck<Row>(
  columns: readonly Column[],
  keys: KeyList,
  fail?: (cause: string) => JobError,
): OrderCheck<Row> {
  const order = rowOrder<Row>(columns, keys);
  let previous: Row | undefined;
  return (row) => {
    const step = previous === undefined ? 1 : order(row, previous);
    if (step < 0 && fail && previous) {
      const key = keyOf<Row>(columns, keys);
      throw fail(`a row with ${key.describe(row)} follows one with ${key.describe(previous)}`);
    }
    previous = row;
    return step !== 0;
  };
}

export function nameKeys(keys: KeyList): string {
  return keys
    .map((key) => (typeof key === 'string' ? key : `${key.column}${key.order === 'desc' ? ' desc' : ''}`))
    .join(', ');
}

/** For a node that needs a link to be sorted. */
export function linkOrderCheck<Row>(
  { node, link, columns }: { node: string; link: string; columns: Columns<Row> },
  keys: KeyList,
  advice = 'Give the link a sort on those keys',
): OrderCheck<Row> {
  const message = `the link ${link} is not sorted on ${nameKeys(keys)}`;
  return orderCheck(columns, keys, (cause) => new JobError(`${message}: ${cause}. ${advice}.`, { node, link }));
}
