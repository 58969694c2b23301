import type { SortKey } from '../../model/order.ts';
import type { Columns } from '../../model/values/column.ts';
import { JobError } from '../run/job-error.ts';
import { keyOf, type Key } from './key-encoding.ts';

/** Gives each row's encoded key, and fails at the first row that is out of order. */
export function orderCheck<Row>(key: Key<Row>, fail: (cause: string) => JobError): (row: Row) => string {
  let previous: Row | undefined;
  let previousKey = '';
  return (row) => {
    const encoded = key.encode(row);
    if (encoded < previousKey && previous)
      throw fail(`a row with ${key.describe(row)} follows one with ${key.describe(previous)}`);
    previous = row;
    return (previousKey = encoded);
  };
}

export function nameKeys(keys: readonly (string | SortKey)[]): string {
  return keys
    .map((key) => (typeof key === 'string' ? key : `${key.column}${key.order === 'desc' ? ' desc' : ''}`))
    .join(', ');
}

/** For a node that needs a link to be sorted. */
export function linkOrderCheck<Row>(
  { node, link, columns }: { node: string; link: string; columns: Columns<Row> },
  keys: readonly (string | SortKey)[],
  advice = 'Give the link a sort on those keys',
): (row: Row) => string {
  const message = `the link ${link} is not sorted on ${nameKeys(keys)}`;
  return orderCheck(keyOf(columns, keys), (cause) => new JobError(`${message}: ${cause}. ${advice}.`, { node, link }));
}
