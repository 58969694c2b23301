// Follows a rename through a job, in flow order. Each node is rewritten for its inputs' new names and resolved again, and
// the names that then differ on its outputs are the next nodes' to follow. So no component needs code for renames.

import { namesOf } from '../../model/column-types.ts';
import { withConsequences, withNewName, type Consequence, type Rename } from '../../model/edits/renames.ts';
import { textAt } from '../../model/edits/setting-values.ts';
import type { JobProject } from '../../model/job-project.ts';
import type { Job, JobLink } from '../../model/job.ts';
import type { Behaviour } from '../../components-lib/component.ts';
import { buildGraph, marksOf, type GraphLink, type GraphNode } from '../resolve/graph.ts';
import { resolveNode } from '../resolve/resolve-node.ts';
import { resolveJob } from '../resolve/resolve.ts';
import { rewriteConditions } from './in-facts.ts';
import { portOfName } from './in-settings.ts';
import { rewriteNode, type ColumnRenames } from './rewrite-node.ts';

const quietly = () => undefined;
const NONE: ColumnRenames = new Map();

/** What must change in the job that has the new name, for it to mean what `job` does. */
export function followRename(job: Job, rename: Rename, project?: JobProject): Consequence[] {
  const before = resolveJob(job, quietly, project);
  const components = before.graph.nodes.flatMap(({ component }) => component?.outline ?? []);
  const named = withNewName(job, components, rename);
  const nodes = new Map(buildGraph(named, quietly, project).nodes.map((node) => [node.name, node]));
  const outputs = new Map<string, Behaviour['outputs'] | undefined>();
  const onLinks = new Map<string, ColumnRenames>();
  const columnsOn = ({ from }: GraphLink) => outputs.get(from.node.name)?.[from.port.name];
  const renamesOn = ({ name }: GraphLink) => onLinks.get(name) ?? NONE;

  /** For a node with errors, whose outputs are unknown. A name passes unless it could stand for something else there. */
  function presumedRenames(node: GraphNode): ColumnRenames {
    const own = marksOf(node).flatMap(({ mark, text }) => (mark.role === 'name' ? [text] : []));
    const isRidOf = (name: string) => (link: GraphLink) =>
      renamesOn(link).has(name) || columnsOn(link)?.every((column) => column.name !== name);
    const arriving = node.incoming.flatMap((link) => [...renamesOn(link)]);
    return new Map(arriving.filter(([name]) => !own.includes(name) && node.incoming.every(isRidOf(name))));
  }

  const inNodes = before.flowOrder.flatMap((old): Consequence[] => {
    const node = nodes.get(old.name) ?? old;
    const isOrigin = rename.kind === 'setting' && rename.node === node.name;
    const own = isOrigin ? { ...rename, from: textAt(old.source, rename.path) ?? '' } : undefined;
    const changes = rewriteNode(node, { rename, own, renamesOn, columnsOn });
    const source = withConsequences(named, changes).nodes[node.name] ?? node.source;
    const was = before.results.get(old)?.behaviour?.outputs;
    const now = resolveNode(named, { ...node, source }, columnsOn, quietly, project).behaviour?.outputs;
    outputs.set(node.name, now);

    for (const { name, from } of node.outgoing) {
      const port = from.port.name;
      if (was && now) onLinks.set(name, differences(namesOf(was[port] ?? []), namesOf(now[port] ?? [])));
      // A node that the rename itself has broken, such as a union, is where the user must decide.
      else if (was) continue;
      else if (own === undefined) onLinks.set(name, presumedRenames(node));
      else if (portOfName(node, own.path) === port) onLinks.set(name, new Map([[own.from, own.to]]));
    }
    return [...changes, ...node.outgoing.flatMap((link) => rekeyLink(link, renamesOn(link)))];
  });
  return [...inNodes, ...rewriteConditions(job, rename)];
}

function differences(was: readonly string[], now: readonly string[]): ColumnRenames {
  return new Map(was.flatMap((name, at) => (now[at] === undefined || now[at] === name ? [] : [[name, now[at]]])));
}

function rekeyLink({ name, source }: GraphLink, renames: ColumnRenames): Consequence[] {
  const renamed = (column: string) => renames.get(column) ?? column;
  const sorted = (keys: NonNullable<JobLink['sort']>) => keys.map((key) => ({ ...key, column: renamed(key.column) }));
  const { partition, collect, sort } = source;
  const after: JobLink = {
    ...source,
    ...(partition?.keys && { partition: { ...partition, keys: partition.keys.map(renamed) } }),
    ...(collect?.keys && { collect: { ...collect, keys: sorted(collect.keys) } }),
    ...(sort && { sort: sorted(sort) }),
  };
  return JSON.stringify(after) === JSON.stringify(source) ? [] : [{ link: name, before: source, after }];
}
