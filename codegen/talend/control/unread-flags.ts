// Whatever sets a variable also says whether it is null. Mostly nothing asks.

import { z } from 'zod';
import type { JobNode } from '../../../model/job.ts';
import type { Draft } from '../draft.ts';
import { readsMember } from '../names.ts';

const assignments = z.array(z.object({ variable: z.string(), value: z.string() }));

export function removeUnreadFlags(draft: Draft): void {
  const flags = [...draft.contextSlots.values(), ...draft.globalSlots.values()].flatMap(
    ({ nullFlag }) => nullFlag ?? [],
  );
  const nodes = [...draft.nodes.values()].map(({ node }) => node);
  const unread = new Set(flags.filter((flag) => !readsMember([nodes, draft.triggers], 'context', flag)));
  for (const flag of unread) draft.context.delete(flag);
  for (const [name, drafted] of draft.nodes) draft.nodes.set(name, { ...drafted, node: without(drafted.node, unread) });
}

function without(node: JobNode, variables: ReadonlySet<string>): JobNode {
  const values = /^(set-variables|for-each)$/.test(node.component)
    ? assignments.safeParse(node.values).data
    : undefined;
  return values ? { ...node, values: values.filter(({ variable }) => !variables.has(variable)) } : node;
}
