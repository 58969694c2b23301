// The job that an import is putting together.

import { parseEndpoint, type Job, type JobLink, type JobNode, type Trigger, type Variable } from '../../model/job.ts';
import { IDENTIFIER } from '../../model/setting-schemas.ts';
import type { JavaValue } from './java/values.ts';
import { freeName } from './names.ts';
import type { JavaType } from './schema.ts';

export interface DraftNode {
  readonly node: JobNode;
  /** The Talend node that it comes from, and near which it is drawn. */
  readonly origin: string;
}

/** Something that the report tells. A `todo` keeps the job from running. */
export interface Remark {
  readonly kind: 'todo' | 'note';
  /** A Talend node. */
  readonly origin?: string;
  readonly text: string;
}

/** A variable that must be computed just before the subjob of a Talend node starts. */
export interface Hoisted {
  readonly origin: string;
  readonly variable: string;
  readonly code: string;
}

/** How a context variable of Talend's, or a key of `globalMap`, is held in variables that are never null. */
export interface Slot {
  readonly variable: string;
  readonly type: JavaType;
  /** The variable has the value's text, which is empty for null. */
  readonly isText?: boolean;
  /** Why it cannot be read. */
  readonly fault?: string;
  /** Once a node sets it: a variable that is true while the value is null. */
  nullFlag?: string;
  mayBeNull: boolean;
  /** Talend nodes. */
  readonly readers: string[];
  readonly setters: string[];
}

/** What is known of a Talend node once its subjob has ended. */
export interface Offer {
  readonly origin: string;
  readonly value: JavaValue;
}

/** Plain data, so that a failed step is undone by going back to a copy. */
export interface Draft {
  nodes: Map<string, DraftNode>;
  links: Map<string, Partial<JobLink>>;
  triggers: Trigger[];
  context: Map<string, Variable>;
  environments: NonNullable<Job['environments']>;
  hoisted: Hoisted[];
  /** By their names in Talend. */
  contextSlots: Map<string, Slot>;
  globalSlots: Map<string, Slot>;
  /** By their keys in `globalMap`. */
  offers: Map<string, Offer>;
  remarks: Remark[];
}

export function emptyDraft(): Draft {
  const lists = { triggers: [], hoisted: [], remarks: [] };
  const variables = { context: new Map(), contextSlots: new Map(), globalSlots: new Map(), offers: new Map() };
  return { nodes: new Map(), links: new Map(), environments: {}, ...variables, ...lists };
}

export function addNode(draft: Draft, wanted: string, node: JobNode, origin: string): string {
  const name = freeName(wanted, draft.nodes);
  draft.nodes.set(name, { node, origin });
  return name;
}

export function addLink(draft: Draft, wanted: string, link: Partial<JobLink>): string {
  const name = freeName(wanted, draft.links);
  draft.links.set(name, link);
  return name;
}

/** The nodes that stand for a Talend node, in the order in which they were added. */
export function nodesOf(draft: Draft, origin: string): string[] {
  return [...draft.nodes].filter(([, drafted]) => drafted.origin === origin).map(([name]) => name);
}

/** Names that differ only in case would share one variable of the process's environment. */
export function addVariable(draft: Draft, wanted: string, variable: Variable): string {
  const taken = new Set([...draft.context.keys()].map((name) => name.toUpperCase()));
  const has = (name: string) => taken.has(name.toUpperCase());
  const name = IDENTIFIER.test(wanted) && wanted !== '__proto__' && !has(wanted) ? wanted : freeName(wanted, { has });
  draft.context.set(name, variable);
  return name;
}

/** What the job's context sets give a variable. */
export function knownValues({ context, environments }: Draft, variable: string): string[] {
  const values = [context.get(variable)?.value, ...Object.values(environments).map((set) => set[variable])];
  return [...new Set(values.flatMap((value) => (value === undefined ? [] : [String(value)])))];
}

/** The two nodes of each link that has both. */
export function linkedPairs({ nodes, links }: Draft): string[][] {
  const pairs = [...links.values()].map(({ from = '', to = '' }) => [from, to].map((end) => parseEndpoint(end).node));
  return pairs.filter((pair) => pair.every((node) => nodes.has(node)));
}
