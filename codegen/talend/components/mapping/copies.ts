// tFilterColumns, tReplicate and tUnite, which only copy columns.

import { namesOf } from '../../../../model/column-types.ts';
import type { JobNode } from '../../../../model/job.ts';
import type { JavaRow } from '../../java/scope.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { hasSameColumns, requireColumns } from '../columns.ts';
import { copiedByName, copiedByPlace, PASS_ON, reshaping } from '../reshape.ts';
import { feedOf, through, type Feed } from './feed.ts';

export function tFilterColumns(step: Step): void {
  step
    .from()
    .into(copyingNode(feedOf(step), step.columns()))
    .give(step.outputs());
}

export function tUnite(step: Step): void {
  const columns = step.columns();
  step.input(); // Refuses a node that has none.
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

function copyingNode(row: JavaRow, columns: readonly TalendColumn[], copies = copiedByName(row, columns)): JobNode {
  requireColumns(columns);
  return reshaping(row.name, namesOf(row.columns), copies) ?? PASS_ON;
}
