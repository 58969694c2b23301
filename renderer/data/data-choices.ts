// Which rows the Data tab can show for what is selected.

import { portOf } from '../../model/edits/probes.ts';
import { runFor } from '../../model/edits/providers.ts';
import { parseEndpoint } from '../../model/job.ts';
import type { Family } from '../../model/outline.ts';
import type { PreviewTarget } from '../../model/preview.ts';
import { connectionsIn, environmentOf, type OpenJob } from '../state/open-job.ts';

export interface DataChoice {
  /** Tells it from the other choices of the job. */
  readonly id: string;
  readonly label: string;
  readonly target: PreviewTarget;
  /** The node that gives the rows. */
  readonly node: string;
  /** A link that carries them, if there is one. */
  readonly link?: string;
  /** The selected node, where these are the rows that go into it. */
  readonly into?: string;
}

export function choicesOf(open: OpenJob, familyOf: (node: string) => Family | undefined): DataChoice[] {
  const { job, outline, selection } = open;
  const links = Object.entries(job?.links ?? {}).map(([link, { from, to }]) => ({
    from,
    to,
    choice: { id: `link ${link}`, label: link, target: { link }, node: parseEndpoint(from).node, link },
  }));
  const [link] = selection.links;
  const [node] = selection.nodes;
  if (link !== undefined) return links.flatMap(({ choice }) => (choice.link === link ? [choice] : []));
  if (node === undefined) return [];
  const outputs = outline.nodes[node]?.outputs ?? [];
  const incoming = links.flatMap(({ to, choice }) =>
    parseEndpoint(to).node === node ? { ...choice, into: node } : [],
  );
  if (familyOf(node) === 'write' || outputs.length === 0) return incoming;
  // A control node only passes on the rows that it gets.
  if (familyOf(node) === 'control' && incoming.length === 0) return [];
  return outputs.map(({ name: port }) => ({
    id: `port ${node}.${port}`,
    label: port,
    target: { node, port },
    node,
    link: links.find(({ from }) => portOf(from, outline) === `${node}.${port}`)?.choice.link,
  }));
}

/** What to say where there is no choice. */
export function whyNoRows({
  outline,
  selection: {
    nodes: [node],
  },
}: OpenJob): string {
  if (node === undefined) return 'Select a link or a node to see its rows. Nothing is written.';
  return outline.nodes[node]?.inputs.some(({ optional }) => !optional)
    ? `Link rows to \`${node}\` to see them here. Nothing is written.`
    : `No rows go through \`${node}\`. Run the job, and the Run tab shows what it did.`;
}

/** All that the rows depend on, as far as the studio can see. An edit further down changes none of it. */
export function subjectOfChoice(open: OpenJob, { id, node }: DataChoice): string {
  const { job } = open;
  const above = job ? runFor(job, open.outline, node) : new Set<string>();
  const links = Object.entries(job?.links ?? {}).filter(([, { from }]) => above.has(parseEndpoint(from).node));
  const nodes = [...above].map((name) => job?.nodes[name]);
  const variables = [job?.context, job?.environments, environmentOf(open)];
  return JSON.stringify([id, nodes, links, variables, job?.parallel?.sorts, connectionsIn(open)]);
}

/** The innermost loop that the rows depend on. A preview takes only its first pass. */
export function loopOf({ job, outline }: OpenJob, { node }: DataChoice): string | undefined {
  return job && [...runFor(job, outline, node)].findLast((name) => outline.nodes[name]?.opens === 'body');
}
