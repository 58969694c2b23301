// The node that stands where something could not be converted.

import type { Conversion, Flow } from './conversion.ts';
import { maskOf } from './original/masking.ts';
import { nodeText } from './original/node-text.ts';
import { columnOf } from './schema.ts';
import type { Step } from './step.ts';
import { Unconvertible } from './unconvertible.ts';

export function leavePlaceholder(step: Step, reason: string): void {
  const outputs = step.outputs();
  const tail = step.add({
    component: 'placeholder',
    todo: reason,
    original: nodeText(step.node),
    ...(outputs.length > 0 && { outputs: outputs.map(portOf) }),
  });
  for (const flow of step.inputs) step.end(flow, tail.node);
  for (const flow of outputs) tail.port(flow.name).give([flow]);
  step.conversion.draft.remarks.push({ kind: 'todo', origin: step.node.name, text: reason });
}

function portOf({ name, columns }: Flow) {
  try {
    return columns.length > 0 ? { name, columns: columns.map(columnOf) } : { name };
  } catch (error) {
    if (error instanceof Unconvertible) return { name };
    throw error;
  }
}

/** Placeholders, descriptions and remarks quote the job, whoever wrote them. */
export function maskRemains({ source, draft }: Conversion): void {
  const mask = maskOf(source);
  for (const [name, { node, origin }] of draft.nodes) {
    const keys = node.component === 'placeholder' ? ['todo', 'original', 'description'] : ['description'];
    const masked = keys.flatMap((key) => (typeof node[key] === 'string' ? [[key, mask(node[key])] as const] : []));
    draft.nodes.set(name, { origin, node: { ...node, ...Object.fromEntries(masked) } });
  }
  draft.remarks = draft.remarks.map((remark) => ({ ...remark, text: mask(remark.text) }));
}
