// The job that an import is putting together.

import { KEYWORDS } from '../../components-lib/code.ts';
import type { Job, JobLink, JobNode, Trigger, Variable } from '../../model/job.ts';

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

/** Plain data, so that a failed step is undone by going back to a copy. */
export interface Draft {
  nodes: Map<string, DraftNode>;
  links: Map<string, Partial<JobLink>>;
  triggers: Trigger[];
  context: Map<string, Variable>;
  environments: NonNullable<Job['environments']>;
  hoisted: Hoisted[];
  remarks: Remark[];
}

export function emptyDraft(): Draft {
  const lists = { triggers: [], hoisted: [], remarks: [] };
  return { nodes: new Map(), links: new Map(), context: new Map(), environments: {}, ...lists };
}

const RESERVED = /^(context|vars|error|row|counts|totals|errors|run|Math|Java|Talend|Text|Dates|Numbers|Nulls)$/;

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
