// A finding in words: what will go wrong with the rows, what the node needs, and what it gets.

import type { Job } from '../../../model/job.ts';
import type { Crossing } from './crossing.ts';
import type { Finding, PairedLinks } from './findings.ts';
import { keyList, orderClause, orderList, placingClause, quote } from './flow-words.ts';

type Of<Code extends Finding['code']> = Extract<Finding, { code: Code }>;

const placing = ({ name, arriving }: Crossing) => placingClause(name, arriving);

export function messageFor(finding: Finding, job: Job): string {
  const node = quote(finding.node);
  switch (finding.code) {
    case 'partition-mismatch':
      return mismatch(node, finding.paired);
    case 'split-groups':
      return `${node} will split groups. Rows with the same ${keyList(finding.keys)} must lie in one partition, or the group comes out once for each, but ${placing(finding.on)}.`;
    case 'entire-duplicates':
      return duplicates(node, finding);
    case 'unsorted-input':
      return unsorted(node, finding, job);
    case 'order-lost':
      return orderLost(node, finding);
    case 'redundant-sort': {
      const { name, routed, arriving } = finding.on;
      return finding.by === 'node'
        ? `${node} changes nothing. Already ${orderClause(name, arriving)}.`
        : `The sort on ${quote(name)} changes nothing. Without it, ${orderClause(name, routed)}.`;
    }
    case 'redundant-repartition':
      return `${quote(finding.on.name)} moves no row. Without its partitioner, ${placingClause(finding.on.name, finding.on.flow)}.`;
    case 'idle-partitions':
      return `${node} works in one partition while the others idle. After a sequential node, same leaves every row of ${quote(finding.on.name)} in partition 0.`;
    case 'collation':
      return `${node} may not give the order that it claims. Jobs sort ${quote(finding.column)} by code point, and a database sorts text by its collation. Order by a binary collation, or remove sortedBy.`;
  }
}

function mismatch(node: string, { pairs, links: [a, b] }: PairedLinks): string {
  const [first, second] = pairs.sides;
  const isComputed = first.keys.includes(null);
  const sameNames = isComputed || first.keys.every((key, at) => key === second.keys[at]);
  const rows =
    second.keys.length === 0
      ? `Each row of ${quote(a.name)} must meet all of ${quote(b.name)}`
      : sameNames
        ? `Rows with the same ${keyList(second.keys)} must meet in one partition`
        : `Rows whose ${keyList(first.keys)} and ${keyList(second.keys)} match must meet in one partition`;
  const outcome = pairs.by === 'lookup' ? `will miss rows that ${quote(b.name)} has` : 'will lose pairs';
  return `${node} ${outcome}. ${rows}, but ${placing(a)} and ${placing(b)}.${whyApart(isComputed, a, b)}`;
}

/** Where the two placings look as if they should do. */
function whyApart(isComputed: boolean, a: Crossing, b: Crossing): string {
  if (isComputed) return ` The lookup's key is computed, so no partitioning of ${quote(a.name)} can follow it.`;
  const methods = [a, b].flatMap(({ arriving }) => arriving.keyed[0]?.method ?? []);
  if (methods.length < 2) return '';
  return methods.includes('range')
    ? ' Ranges are cut from a sample of each link, so they match no other link.'
    : ' Both need the same method, on the same join keys, in the same order.';
}

function duplicates(node: string, { on, by, paired }: Of<'entire-duplicates'>): string {
  if (by === 'route') {
    const moving = on.route.kind === 'collect' ? 'collects' : 'repartitions';
    return `${node} will get each row once per partition. Copies may travel only by same, but ${quote(on.name)} ${moving} them: they were made on ${quote(on.flow.placedBy?.link ?? on.name)}, which is entire.`;
  }
  const [a, b] = paired?.links ?? [on, on];
  if (paired && a.arriving.spread === b.arriving.spread) {
    return `${node} will give each row once per partition. At most one side may be entire, but ${placing(a)} and ${placing(b)}.`;
  }
  const [outcome, need] = {
    groups: ['give each group', 'Each group must lie in only one partition'],
    united: ['give rows', 'Copies cannot be united with other rows'],
    pairs: [
      'give rows',
      paired?.pairs.entireRule ??
        (paired?.pairs.by === 'lookup'
          ? 'Only a lookup may be entire'
          : 'A side whose unmatched rows are kept may not be entire'),
    ],
  }[by];
  return `${node} will ${outcome ?? ''} once per partition. ${need ?? ''}, but ${placing(on)}.`;
}

function unsorted(node: string, { on, by, keys }: Of<'unsorted-input'>, job: Job): string {
  if (by === 'collector') {
    const late = on.sort ? " The link's own sort comes after its collector, too late." : '';
    return `The collector on ${quote(on.name)} will stop the job at the first row out of order. Sort-merge needs each partition sorted on ${orderList(keys)}, but ${orderClause(on.name, on.flow)}.${late}`;
  }
  const { sorts } = job.parallel ?? {};
  const outcome =
    sorts === 'trust' && on.neededOrder?.mayBeTrusted
      ? 'take each run of equal keys for a group of its own'
      : 'stop the job at the first row out of order';
  const cause = on.sort
    ? "The link's own sort is never replaced"
    : `No sort is inserted, since the job's sorts are set to ${sorts ?? ''}`;
  return `${node} will ${outcome}. It needs rows sorted on ${orderList(keys)}, but ${orderClause(on.name, on.arriving)}. ${cause}.`;
}

function orderLost(node: string, { on: { arriving }, because }: Of<'order-lost'>): string {
  const mixes = `${quote(arriving.orderLostOn ?? '')} mixes the rows of several partitions`;
  return because === undefined
    ? `${node} will write rows out of order. ${quote(arriving.sortedBy?.node ?? '')} sorts them, but ${mixes} without merging them in that order.`
    : `${node} may give wrong rows. It ${because}, so it needs the rows in their one-partition order, or sorted, but ${mixes}.`;
}
