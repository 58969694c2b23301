// The node that stands where something could not be converted.

import type { TalendNode } from './item/process.ts';
import type { Step } from './step.ts';

export function leavePlaceholder(step: Step, reason: string): void {
  const outputs = step.outputs();
  const tail = step.add({
    component: 'placeholder',
    todo: reason,
    original: originalText(step.node),
    outputs: outputs.map(({ name }) => name),
  });
  for (const flow of step.inputs) step.end(flow, tail.node);
  for (const flow of outputs) tail.port(flow.name).give([flow]);
  step.conversion.draft.remarks.push({ kind: 'todo', origin: step.node.name, text: reason });
}

function originalText({ component, parameters }: TalendNode): string {
  const settings = [...parameters]
    .filter(([name, { field, isShown }]) => isShown && field !== 'PASSWORD' && !/PASS|SECRET|TOKEN/.test(name))
    .map(([name, { value, rows }]) => `${name} = ${rows.length > 0 ? JSON.stringify(rows) : value}`);
  return [component, ...settings].join('\n');
}
