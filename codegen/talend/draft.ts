// The job that an import is putting together.

import { KEYWORDS } from '../../components-lib/code.ts';
import type { Job, JobLink, JobNode, Trigger, Variable } from '../../model/job.ts';
import { IDENTIFIER } from '../../model/setting-schemas.ts';
import type { JavaValue } from './java/value.ts';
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
  /** By their keys in `globalMap`: what is known of a Talend node once its subjob has ended. */
  offers: Map<string, { readonly origin: string; readonly value: JavaValue }>;
  remarks: Remark[];
}

export function emptyDraft(): Draft {
  const lists = { triggers: [], hoisted: [], remarks: [] };
  const variables = { context: new Map(), contextSlots: new Map(), globalSlots: new Map(), offers: new Map() };
  return { nodes: new Map(), links: new Map(), environments: {}, ...variables, ...lists };
}

const RESERVED =
  /^(context|vars|previous|error|row|counts|totals|errors|run|Math|Java|Talend|Text|Dates|Numbers|Nulls)$/;

/** An identifier like `wanted` that is not taken. */
export function freeName(wanted: string, taken: { has(name: string): boolean }): string {
  const plain = wanted.replace(/[^\p{ID_Continue}$]+/gu, '_').replace(/^(?![\p{ID_Start}_$])/u, '_');
  const stem = KEYWORDS.has(plain) || RESERVED.test(plain) || plain === '__proto__' ? `${plain}_` : plain;
  let name = stem;
  for (let count = 2; taken.has(name); count += 1) name = `${stem}_${count}`;
  return name;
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

/** Whether a name stands as a whole word in any text of the data. */
export function mentions(data: unknown, name: string): boolean {
  if (typeof data === 'object' && data !== null) return Object.values(data).some((part) => mentions(part, name));
  if (typeof data !== 'string' || !data.includes(name)) return false;
  return new RegExp(`(?<!\\w)${name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}(?!\\w)`).test(data);
}
