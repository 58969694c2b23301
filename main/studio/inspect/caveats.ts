// What it means for a node's rows that a reader above it was cut.

import { upstreamOf } from '../../../model/edits/probes.ts';
import { parseEndpoint, type Job } from '../../../model/job.ts';
import type { Caveat } from '../../../model/preview.ts';
import type { Plan } from '../../../codegen/plan/plan.ts';
import type { GraphLink } from '../../../codegen/resolve/graph.ts';

export interface Dependence {
  /** The link's node needs all its rows to give even one that is right. */
  readonly link: string;
  readonly node: string;
  readonly kind: 'lookup' | 'match' | 'group' | 'order' | 'turn';
  readonly upstream: ReadonlySet<string>;
}

const CONSEQUENCES: Record<Dependence['kind'], string> = {
  lookup: 'so a miss here may be a match in a real run',
  match: 'so a real run may match rows that find no partner here',
  group: 'so its groups, counts and sums are not those of a real run',
  order: 'so a real run may put other rows first',
  turn: 'so a real run has more rows before those of its next input',
};

export function dependencesOf({ resolved, subjobs }: Plan, job: Job): Dependence[] {
  function kindOf(link: GraphLink, isSorted: boolean): Dependence['kind'] | undefined {
    const { node, port } = link.to;
    const { shape, requires = [] } = resolved.results.get(node)?.behaviour ?? {};
    if (port.role === 'lookup') return 'lookup';
    if (shape === 'blocking' && node.incoming.length > 1) return 'match';
    if (shape === 'merging') return requires.some(({ kind }) => kind === 'pairs') ? 'match' : 'order';
    if (shape === 'chaining' && link !== node.incoming.at(-1)) return 'turn';
    const groups = requires.find((need) => need.kind === 'groups');
    if (groups && (shape === 'blocking' || groups.sorted)) return 'group';
    if (shape === 'blocking') return node.source.keys === undefined ? 'group' : 'order';
    return isSorted ? 'order' : undefined;
  }
  return subjobs.flatMap(({ links }) =>
    [...links].flatMap(([link, { sort }]) => {
      const kind = kindOf(link, sort !== undefined);
      if (kind === undefined) return [];
      return [{ link: link.name, node: link.to.node.name, kind, upstream: upstreamOf(job, [link.from.node.name]) }];
    }),
  );
}

/** The caveats of the rows on a probe. `cut` has the readers that reached their limit. */
export function caveatsOf(
  job: Job,
  probe: string,
  dependences: readonly Dependence[],
  cut: readonly { reader: string; rows: number }[],
): Caveat[] {
  const above = upstreamOf(job, [parseEndpoint(job.links?.[probe]?.to ?? '').node]);
  const caveats = dependences
    .filter(({ node }) => above.has(node))
    .flatMap(({ node, kind, upstream }) =>
      cut
        .filter(({ reader }) => upstream.has(reader))
        .map(({ reader, rows }) => {
          const subject = node === probe ? 'The link’s sort' : `\`${node}\``;
          const part = `the first ${rows.toLocaleString('en')} rows of \`${reader}\``;
          return { node, reader, message: `${subject} saw only ${part}, ${CONSEQUENCES[kind]}.` };
        }),
    );
  return [...new Map(caveats.map((caveat) => [caveat.message, caveat])).values()];
}

/** The nodes that give a preview none of their rows. */
export function unpreviewedIn({ resolved }: Plan): Caveat[] {
  return [...resolved.results].flatMap(([{ name }, { behaviour }]) =>
    behaviour?.unpreviewed === undefined ? [] : { node: name, message: `\`${name}\` ${behaviour.unpreviewed}.` },
  );
}
