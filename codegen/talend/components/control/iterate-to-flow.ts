import { keptRows } from '../../control/gathering.ts';
import { planOf } from '../../control/plan.ts';
import { nodesOf } from '../../draft.ts';
import type { JavaScope } from '../../java/scope.ts';
import { translate } from '../../java/translate.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { computing, oneRow } from './control-step.ts';

/** Each pass adds a row, and all of them go on when the outermost loop has ended. */
export function tIterateToFlow(step: Step): void {
  const { source, draft } = step.conversion;
  const { parts } = planOf(source);
  const [loop] = parts.into(step.node.name);
  if (loop === undefined) throw new Unconvertible('No iterate link leads to it.');
  if (parts.isDirect(loop)) {
    if (nodesOf(draft, step.node.name).length > 0) return;
    throw new Unconvertible(`Its rows come from \`${loop.source}\`, which is not converted.`);
  }
  const keep = oneRow(step).into(rowOfPass(step, step.scope())).into({ component: 'keep-rows', append: true }, 'keep');
  step.add(keptRows(source, keep.node, step.node.name), 'kept').give();
}

/** The map that computes its row. */
export function rowOfPass(step: Step, scope: JavaScope) {
  return computing(step.columns(), ({ name }) => {
    const java = step.settings.rowOf('MAPPING', name)?.VALUE ?? '';
    return java.trim() === '' ? undefined : translate(java, scope);
  });
}
