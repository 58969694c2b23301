// A Talend job as plain data.

import type { TalendColumn } from '../schema.ts';
import type { XmlElement } from './xml.ts';

export interface Parameter {
  /** The kind of control in Talend's form: `TEXT`, `CHECK`, `TABLE` and so on. */
  readonly field: string;
  readonly value: string;
  /** Of a table. */
  readonly rows: readonly Readonly<Record<string, string | undefined>>[];
  /** False where the form hides it, mostly because another setting makes it idle. */
  readonly isShown: boolean;
}

export type Parameters = ReadonlyMap<string, Parameter>;

export interface Schema {
  readonly name: string;
  /** `FLOW`, `REJECT`, `FILTER` and so on. */
  readonly connector: string;
  readonly columns: readonly TalendColumn[];
}

export interface TalendNode {
  /** Its unique name, such as `tMap_1`. */
  readonly name: string;
  readonly component: string;
  readonly at: readonly [x: number, y: number];
  readonly parameters: Parameters;
  readonly schemas: readonly Schema[];
  /** For what only one component has, such as a tMap's `nodeData`. */
  readonly element: XmlElement;
}

export interface TalendConnection {
  /** `FLOW`, `REJECT`, `ITERATE`, `SUBJOB_OK` and so on. */
  readonly connector: string;
  /** The name that expressions use for its row. */
  readonly label: string;
  readonly source: string;
  readonly target: string;
  /** Names the schema at its source. */
  readonly schema: string;
  readonly lineStyle: number;
  /** Its place among the inputs of a tUnite, and among its source's outputs. */
  readonly mergeOrder: number;
  readonly outputOrder: number;
  readonly parameters: Parameters;
}

export interface ContextParameter {
  readonly name: string;
  /** As in the file, such as `id_String` or `id_Password`. */
  readonly type: string;
  readonly value: string;
  readonly comment: string;
}

export interface TalendNote {
  readonly text: string;
  readonly at: readonly [x: number, y: number];
  readonly size: readonly [width: number, height: number];
}

/** Nodes and connections that are switched off are not in it. */
export interface TalendJob {
  readonly name: string;
  readonly parameters: Parameters;
  /** Saved by Talend 6 or later, whose readers are stricter. */
  readonly isRecent: boolean;
  readonly defaultContext: string;
  readonly contexts: ReadonlyMap<string, readonly ContextParameter[]>;
  readonly nodes: readonly TalendNode[];
  readonly connections: readonly TalendConnection[];
  readonly notes: readonly TalendNote[];
  /** By the node that starts the subjob. */
  readonly subjobTitles: ReadonlyMap<string, string>;
}

const TRIGGERS = /^(ITERATE|SUBJOB_OK|SUBJOB_ERROR|COMPONENT_OK|COMPONENT_ERROR|RUN_IF|PARALLELIZE|SYNCHRONIZE)$/;

export function carriesRows({ connector }: TalendConnection): boolean {
  return !TRIGGERS.test(connector);
}

export function nodeNamed(job: TalendJob, name: string): TalendNode | undefined {
  return job.nodes.find((node) => node.name === name);
}

const LOOKUP_STYLE = 8;

export const isLookup = ({ lineStyle }: TalendConnection) => lineStyle === LOOKUP_STYLE;

export function sourcesOf(connections: readonly TalendConnection[], node: string): string[] {
  return connections.filter(({ target }) => target === node).map(({ source }) => source);
}

export function targetsOf(connections: readonly TalendConnection[], node: string): string[] {
  return connections.filter(({ source }) => source === node).map(({ target }) => target);
}

/** Those of all its schemas. */
export function allColumnsOf(node: TalendNode | undefined): TalendColumn[] {
  return node?.schemas.flatMap(({ columns }) => columns) ?? [];
}
