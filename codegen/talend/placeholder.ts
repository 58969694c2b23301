// The node that stands where something could not be converted.

import type { Flow } from './conversion.ts';
import { nodeText } from './original/node-text.ts';
import { columnOf } from './schema.ts';
import type { Step } from './step.ts';
import { unlessRefused } from './unconvertible.ts';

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
  const known = unlessRefused(() => columns.map(columnOf)) ?? [];
  return known.length > 0 ? { name, columns: known } : { name };
}
