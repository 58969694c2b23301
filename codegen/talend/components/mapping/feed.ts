// A link on its way into a node. A map's expressions read it by name, so one behind a helper node is named for its flow.

import type { JobNode } from '../../../../model/job.ts';
import type { Flow } from '../../conversion.ts';
import { addLink } from '../../draft.ts';
import type { JavaRow } from '../../java/scope.ts';
import type { Step } from '../../step.ts';

export interface Feed extends JavaRow {
  /** Ends it at `node` or `node.port`. */
  end(to: string): void;
}

export function feedOf(step: Step, flow: Flow = step.input()): Feed {
  return { name: flow.name, columns: flow.columns, end: (to) => step.end(flow, to) };
}

/** `columns` are those of the helper's columns that expressions may read. */
export function through(step: Step, feed: Feed, helper: JobNode, role?: string, columns = feed.columns): Feed {
  const { node, from } = step.add(helper, role);
  const { draft } = step.conversion;
  feed.end(node);
  const name = addLink(draft, `${feed.name}_${role ?? 'rows'}`, { from });
  return { name, columns, end: (to) => void draft.links.set(name, { from, to }) };
}
