// Checks the conditions of `if` triggers.

import { factRows } from '../../components-lib/control/facts.ts';
import type { Expression, ScopeRow } from '../../components-lib/expression.ts';
import { diagnostic } from '../../model/diagnostic.ts';
import type { JobProject } from '../../model/job-project.ts';
import { contextColumns, type Job, type Trigger } from '../../model/job.ts';
import { compileExpressions } from '../check/expressions/remembered.ts';
import type { Report } from './graph.ts';

export interface Conditions {
  readonly rows: readonly ScopeRow[];
  readonly expressions: ReadonlyMap<Trigger, Expression>;
  /** The names that they use or declare. */
  readonly ownNames: readonly string[];
}

export function compileConditions(job: Job, report: Report, project?: JobProject): Conditions {
  const rows = factRows({ links: Object.keys(job.links ?? {}), nodes: Object.keys(job.nodes) });
  const context = contextColumns(job);
  const expressions = new Map<Trigger, Expression>();
  const ownNames: string[] = [];

  for (const [at, trigger] of (job.triggers ?? []).entries()) {
    const { from, on, to, condition = '' } = trigger;
    const [subject, path] = [`The trigger from \`${from}\` to \`${to}\``, ['triggers', at, 'condition']];
    if ((on === 'if') !== (condition.trim() !== '')) {
      const fault =
        on === 'if'
          ? 'needs a `condition`, such as counts.orders > 0.'
          : 'has a `condition`, so its `on` must be `if`.';
      report(diagnostic('invalid-job', `${subject} ${fault}`, { path }));
    } else if (on === 'if') {
      const compiled = compileExpressions(
        [{ source: condition, path, use: { kind: 'condition' }, rows }],
        context,
        project?.routines,
      );
      for (const { code, message, span, repairs } of compiled.faults) {
        report({ ...diagnostic(code, `${subject} has a condition that ${message}`, { path, span }), repairs });
      }
      if (compiled.faults.length === 0) expressions.set(trigger, compiled.expressionAt(path));
      ownNames.push(...compiled.ownNames);
    }
  }
  return { rows, expressions, ownNames };
}
