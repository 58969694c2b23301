// What all parts of one job's import share.

import type { Connection } from '../../model/project-file.ts';
import { addLink, emptyDraft, type Draft } from './draft.ts';
import {
  carriesRows,
  nodeNamed,
  sourcesOf,
  targetsOf,
  type TalendConnection,
  type TalendJob,
  type TalendNode,
} from './item/process.ts';
import { reachedFrom } from './reach.ts';
import type { TalendColumn } from './schema.ts';

/** What the project around a job knows. */
export interface TalendProject {
  /** An absolute path under its new root. Any other comes back as it is. */
  mapPath(path: string): string;
  /** A child job by its id or its name, with the path of its job file from this job's folder. */
  child(reference: { readonly id: string; readonly name: string }): { path: string; job: TalendJob } | undefined;
}

/** A Talend connection that carries rows, and the link that stands for it. */
export interface Flow {
  /** The link's name. */
  readonly name: string;
  readonly connection: TalendConnection;
  /** The link has just these, in this order, with the types of `columnOf`. */
  readonly columns: readonly TalendColumn[];
}

export interface Conversion {
  readonly source: TalendJob;
  readonly project: TalendProject;
  readonly flows: readonly Flow[];
  /** The project's connections that nodes have named. A name follows from all that it stands for. */
  readonly databases: Map<string, Connection>;
  draft: Draft;
}

export function startConversion(source: TalendJob, project: TalendProject): Conversion {
  const draft = emptyDraft();
  const flows = source.connections
    .filter(carriesRows)
    .sort((a, b) => a.mergeOrder - b.mergeOrder)
    .map((connection) => ({
      name: addLink(draft, connection.label, {}),
      connection,
      columns: columnsOf(connection, nodeNamed(source, connection.source)),
    }));
  return { source, project, flows, databases: new Map(), draft };
}

function columnsOf({ schema, connector }: TalendConnection, from: TalendNode | undefined): readonly TalendColumn[] {
  const schemas = from?.schemas ?? [];
  const ofConnector = schemas.filter((candidate) => candidate.connector === connector);
  const named = (list: typeof schemas) => list.find(({ name }) => name === schema);
  return (named(ofConnector) ?? ofConnector[0] ?? named(schemas) ?? schemas[0])?.columns ?? [];
}

export function flowsInto({ flows }: Conversion, node: string): Flow[] {
  return flows.filter(({ connection }) => connection.target === node);
}

export function flowsOutOf({ flows }: Conversion, node: string): Flow[] {
  return flows.filter(({ connection }) => connection.source === node);
}

/** The node, and all that its rows come from or go to. */
export function nodesAlong({ source }: Conversion, start: string, way: 'upstream' | 'downstream'): TalendNode[] {
  const flows = source.connections.filter(carriesRows);
  const names = reachedFrom([start], (name) => (way === 'upstream' ? sourcesOf : targetsOf)(flows, name));
  return names.flatMap((name) => nodeNamed(source, name) ?? []);
}
