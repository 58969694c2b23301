// What is left of a job when the nodes and links that are switched off are gone.

import { reachedFrom } from '../reach.ts';
import {
  carriesRows,
  sourcesOf,
  targetsOf,
  type Parameter,
  type TalendConnection,
  type TalendJob,
  type TalendNode,
} from './process.ts';

type Drawing = Pick<TalendJob, 'nodes' | 'connections'>;

const isActive = ({ parameters }: TalendNode | TalendConnection) => parameters.get('ACTIVATE')?.value !== 'false';

/** Talend leaves the links of a node in the middle of a flow switched on, and then passes the rows through it. */
export function activePart({ nodes, connections }: Drawing): Drawing {
  const links = connections.filter(isActive);
  const flows = links.filter(carriesRows);
  const active = nodes.filter(isActive).map(({ name }) => name);
  const fed = reachedFrom(active, (name) => targetsOf(flows, name));
  const feeding = reachedFrom(active, (name) => sourcesOf(flows, name));
  const kept = nodes
    .filter(({ name }) => fed.includes(name) && feeding.includes(name))
    .map((node) => (isActive(node) ? node : passingThrough(node, flows)));
  const names = new Set(kept.map(({ name }) => name));
  return { nodes: kept, connections: links.filter(({ source, target }) => names.has(source) && names.has(target)) };
}

/** With more links than one in and one out, it keeps Talend's name for such a node, and so is not converted. */
function passingThrough(node: TalendNode, flows: readonly TalendConnection[]): TalendNode {
  const own = flows.filter(({ source, target }) => source === node.name || target === node.name);
  const schemas = node.schemas.filter(({ name }) =>
    own.some((flow) => flow.source === node.name && flow.schema === name),
  );
  const comment: Parameter = { field: 'MEMO', value: 'Switched off in Talend.', rows: [], isShown: true };
  return {
    ...node,
    component: own.length === 2 ? 'tReplicate' : 'tDummyRow',
    parameters: new Map([['COMMENT', comment]]),
    schemas: schemas.length > 0 ? schemas : node.schemas,
    element: { ...node.element, children: [] },
  };
}
