// The fixes worth trying for a finding. `check-partitioning.ts` offers those that work.

import type { Fix, LinkChanges } from '../../../model/fix.ts';
import type { Job } from '../../../model/job.ts';
import type { Crossing } from './crossing.ts';
import { follow } from './auto.ts';
import type { Finding, PairedLinks } from './findings.ts';
import { orderList, quote } from './flow-words.ts';
import { toSortKey } from './flow.ts';

const AUTO: LinkChanges = { partition: null, collect: null };

const onLink = (what: string, link: string, changes: LinkChanges): Fix => ({
  title: `${what} on ${quote(link)}`,
  links: { [link]: changes },
});
const hash = (keys: readonly string[]): LinkChanges => ({ partition: { method: 'hash', keys: [...keys] } });

export function candidateFixes(finding: Finding, job: Job, crossings: ReadonlyMap<string, Crossing>): Fix[] {
  const insertion: Fix[] =
    job.parallel?.insertPartitioning === false
      ? [{ title: 'Let auto insert partitioners', parallel: { insertPartitioning: null } }]
      : [];
  switch (finding.code) {
    case 'partition-mismatch':
      return [...following(finding.paired), ...forPair(finding.paired), ...insertion];
    case 'split-groups':
      return [onLink('Hash', finding.on.name, hash(finding.keys)), onLink('Auto', finding.on.name, AUTO), ...insertion];
    case 'entire-duplicates': {
      const { on, by, paired, keys } = finding;
      const origin = (by === 'route' ? on.flow : on.arriving).placedBy?.link ?? on.name;
      const here = keys
        ? [onLink('Hash', on.name, hash(keys))]
        : paired
          ? forPair(paired)
          : [onLink('Same', on.name, { partition: { method: 'same' } })];
      return [...(on.route.kind === 'partition' ? here : []), onLink('Auto', origin, AUTO)];
    }
    case 'unsorted-input': {
      const { on, by, keys } = finding;
      const sort = { title: `Sort ${quote(on.name)} on ${orderList(keys)}`, links: { [on.name]: { sort: [...keys] } } };
      const title = on.sort
        ? `Remove the sort on ${quote(on.name)}, and let one be inserted`
        : 'Insert sorts where they are needed';
      if (by === 'collector') {
        return [
          {
            title: `Collect ${quote(on.name)} by auto, then sort it`,
            links: { [on.name]: { collect: null, sort: on.settings.sort ?? [...keys] } },
          },
        ];
      }
      return [sort, { title, links: { [on.name]: { sort: null } }, parallel: { sorts: null } }];
    }
    case 'order-lost': {
      const lostOn = crossings.get(finding.on.arriving.orderLostOn ?? '') ?? finding.on;
      const keys = lostOn.flow.order.map((key) => toSortKey(key));
      const merges = lostOn.route.kind === 'collect' && keys.length > 0;
      return [
        ...(merges ? [onLink('Sort-merge', lostOn.name, { collect: { method: 'sort-merge', keys } })] : []),
        onLink('Auto', lostOn.name, AUTO),
      ];
    }
    case 'redundant-sort':
      if (finding.by === 'link')
        return [
          { title: `Remove the sort on ${quote(finding.on.name)}`, links: { [finding.on.name]: { sort: null } } },
        ];
      return canBypass(finding.on, crossings) ? [{ title: `Remove ${quote(finding.node)}`, bypass: finding.node }] : [];
    case 'redundant-repartition':
      return [onLink('Same', finding.on.name, { partition: { method: 'same' } })];
    case 'idle-partitions':
      return [onLink('Auto', finding.on.name, AUTO)];
    case 'collation':
      return [
        {
          title: `Remove the order that ${quote(finding.node)} claims`,
          unset: { node: finding.node, setting: 'sortedBy' },
        },
      ];
  }
}

/** A node's input link goes with it, so that link must do nothing that settings further on could rely on. */
function canBypass({ route, sort, fromSequential }: Crossing, crossings: ReadonlyMap<string, Crossing>): boolean {
  const movesNothing = route.kind === 'direct' || (route.method === 'same' && !fromSequential);
  return (
    sort === undefined &&
    (movesNothing || ![...crossings.values()].some(({ settings }) => settings.partition ?? settings.collect))
  );
}

/** Auto is always right, so this mends whatever no smaller fix does. */
export function allAuto({ on }: Finding, crossings: ReadonlyMap<string, Crossing>): Fix {
  const links = [...crossings.values()].flatMap(({ name, settings, neededOrder }): [string, LinkChanges][] => {
    const dropsSort = name === on?.name && neededOrder?.isGiven === false;
    return settings.partition || settings.collect || dropsSort
      ? [[name, { ...AUTO, ...(dropsSort && { sort: null }) }]]
      : [];
  });
  return {
    title: 'Auto on every link',
    links: Object.fromEntries(links),
    parallel: { insertPartitioning: null, sorts: null },
  };
}

/** Each side, placed as the other is. */
function following({ pairs: { sides }, links }: PairedLinks): Fix[] {
  return (
    [
      [0, 1],
      [1, 0],
    ] as const
  ).flatMap(([moved, kept]) => {
    const partition = follow(links[kept].arriving, sides[kept], sides[moved], links[moved]);
    return partition
      ? [onLink(partition.method === 'hash' ? 'Hash' : 'Modulus', links[moved].name, { partition })]
      : [];
  });
}

function forPair({ pairs, links: [a, b] }: PairedLinks): Fix[] {
  const [first, second] = pairs.sides;
  const plain = first.keys.flatMap((key, at) => (key === null ? [] : [[key, second.keys[at] ?? key] as const]));
  const hashed = { [a.name]: hash(plain.map(([key]) => key)), [b.name]: hash(plain.map(([, key]) => key)) };
  const entire = [second, first].find(({ mayBeEntire }) => mayBeEntire);
  return [
    ...(plain.length > 0 ? [{ title: 'Hash on both', links: hashed }] : []),
    ...(entire ? [onLink('Entire', entire.link, { partition: { method: 'entire' } })] : []),
    { title: 'Auto on both', links: { [a.name]: AUTO, [b.name]: AUTO } },
  ];
}
