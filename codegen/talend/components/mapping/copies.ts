// tFilterColumns, tReplicate and tUnite, which only copy columns.

import type { JobNode } from '../../../../model/job.ts';
import { blankOf } from '../../java/column-values.ts';
import type { JavaRow } from '../../java/scope.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { feedOf, through, type Feed } from './feed.ts';
import { copiedByName, hasSameColumns, helperMap, outputColumn, valueIn, type OutputColumn } from './map-node.ts';

export function tFilterColumns(step: Step): void {
  step
    .from()
    .into(copyingNode(feedOf(step), step.columns()))
    .give(step.outputs());
}

export function tUnite(step: Step): void {
  const columns = step.columns();
  step.input();
  const feeds = step.inputs.map((flow) => {
    const feed = feedOf(step, flow);
    if (hasSameColumns(flow.columns, columns)) return feed;
    return through(step, feed, copyingNode(feed, columns, copiedByPlace(feed, columns)), 'columns');
  });
  const union = step.add({ component: 'union' });
  const { links } = step.conversion.draft;
  for (const feed of feeds) {
    feed.end(union.node);
    // A union reads its links in the order of the file.
    const link = links.get(feed.name) ?? {};
    links.delete(feed.name);
    links.set(feed.name, link);
  }
  union.give(step.outputs());
}

/** The feed, with the columns of the node's own schema. */
export function withOwnColumns(step: Step, feed: Feed): Feed {
  const columns = step.columns();
  if (hasSameColumns(feed.columns, columns)) return feed;
  return through(step, feed, copyingNode(feed, columns), 'columns', columns);
}

function copiedByPlace(row: JavaRow, columns: readonly TalendColumn[]): OutputColumn[] {
  return columns.map((column, at) => {
    const source = row.columns[at];
    return outputColumn(column, source ? valueIn(row, source) : blankOf(column), [row]);
  });
}

function copyingNode(row: JavaRow, columns: readonly TalendColumn[], copies = copiedByName(row, columns)): JobNode {
  if (columns.length === 0) throw new Unconvertible('Its schema has no columns. Give it one in Talend.');
  if (hasSameColumns(row.columns, columns)) return { component: 'select', others: 'keep' };
  if (copies.some(({ type }) => type !== undefined)) return helperMap(copies);
  const listed = copies.map(({ name, value }) => {
    const column = value.slice(row.name.length + 1);
    return column === name ? { column } : { column, name };
  });
  return { component: 'select', columns: listed };
}
