// A lookup that Talend stores on disk is joined by merging, so the main rows come out sorted by its keys.

import { namesOf } from '../../../../../model/column-types.ts';
import { asNumber, stored } from '../../../java/column-values.ts';
import { asCondition } from '../../../java/conversions.ts';
import type { JavaValue } from '../../../java/values.ts';
import { takeName } from '../../../names.ts';
import type { TalendColumn } from '../../../schema.ts';
import type { Step } from '../../../step.ts';
import { Unconvertible } from '../../../unconvertible.ts';
import { orBlank } from '../../columns.ts';
import { copiedFrom, mapNode, outputColumn, plainCopies } from '../../reshape.ts';
import { feedOf, through, type Feed } from '../feed.ts';
import { hasKeys, keysOf, type Input } from './lookups.ts';
import { readsTable } from './tables.ts';

/** The main rows in the order in which Talend maps them. */
export function inDiskOrder(step: Step, main: Input, lookups: readonly Input[], seesMisses: boolean): Feed {
  const feed = feedOf(step, main.flow);
  const sorting = lookups.filter((lookup) => lookup.table.isOnDisk && hasKeys(lookup));
  if (sorting.length === 0) return feed;
  for (const lookup of sorting) refuseLateSort(lookup, lookups.slice(0, lookups.indexOf(lookup)), seesMisses);

  const rows = { [main.table.name]: feed };
  const taken = new Set(feed.columns.map(({ name }) => name));
  // Each lookup sorts anew, so the last one's keys count first.
  const keys = sorting
    .toReversed()
    .flatMap((lookup) => keysOf(step, lookup, rows))
    .map(({ column, value }) => {
      const name = takeName(`${column.name}_order`, taken);
      const key = sortKey(name, column, value, feed);
      const copied = copiedFrom(feed.name, namesOf(feed.columns), key);
      return copied === undefined ? { column: name, added: key } : { column: copied };
    });
  const added = keys.flatMap((key) => key.added ?? []);
  const filter = main.table.filter && asCondition(step.java(main.table.filter, rows));
  const keyed =
    added.length > 0
      ? through(step, feed, mapNode([...plainCopies(feed.name, namesOf(feed.columns)), ...added], filter), 'keys')
      : feed;
  const order = [...new Set(keys.map(({ column }) => column))].map((column) => ({ column }));
  step.note(
    'It sorts its main rows, as Talend does for a lookup on disk. If their order does not matter, remove the sort.',
  );
  return through(step, keyed, { component: 'sort', keys: order }, 'sorted');
}

function sortKey(name: string, column: TalendColumn, given: JavaValue, feed: Feed) {
  const boxed = { ...column, name, nullable: true };
  const value = { code: stored(given, boxed), type: column.type, mayBeNull: given.mayBeNull };
  if (column.type === 'DecimalText') return outputColumn({ ...boxed, type: 'BigDecimal' }, asNumber(value), [feed]);
  return outputColumn(boxed, orBlank(value, column), [feed]);
}

function refuseLateSort({ table }: Input, above: readonly Input[], seesMisses: boolean): void {
  const keys = table.entries.map(({ expression }) => expression);
  const cause = above.find((one) => readsTable(keys, one.table.name) || (seesMisses && one.table.isInnerJoin));
  if (cause === undefined) return;
  throw new Unconvertible(
    `Its lookup \`${table.name}\` is stored on disk, which sorts the rows by what \`${cause.table.name}\` finds. ` +
      'If their order does not matter, switch off Store temp data in Talend.',
  );
}
