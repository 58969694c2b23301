// tFilterRow: a filter, or a map where its rejects need their `errorMessage`.

import { literal } from '../../../../components-lib/code.ts';
import { asCondition } from '../../java/conversions.ts';
import type { JavaRow } from '../../java/scope.ts';
import { conditional } from '../../java/typescript.ts';
import { computed } from '../../java/values.ts';
import type { Step } from '../../step.ts';
import { hasSameColumns } from '../columns.ts';
import { copiedByName } from '../reshape.ts';
import { feedOf } from './feed.ts';
import { simpleCondition, type Condition } from './filter-conditions.ts';
import { addMap, type Output } from './map-plan.ts';

export function tFilterRow(step: Step): void {
  const { settings } = step;
  const main = feedOf(step);
  const { label } = step.input().connection;
  const scopeOf = (row: JavaRow) => ({ [label]: row, input_row: row });
  const conditions: Condition[] = settings
    .table('CONDITIONS')
    .map((line) => simpleCondition(line, label, main, (source) => step.java(source, scopeOf(main))));
  if (settings.flag('USE_ADVANCED'))
    conditions.push({ java: settings.raw('ADVANCED_COND'), failure: 'advanced condition failed' });
  const needsAll = settings.raw('LOGICAL_OP', '&&') !== '||';

  function codeOf(some: readonly Condition[], row: JavaRow): string {
    // A condition may end in a comment.
    const joined = some
      .map(({ java, isConjunction }) => (some.length > 1 && !isConjunction ? `(${java}\n)` : java))
      .join(needsAll ? ' && ' : ' || ');
    return some.length === 0 ? String(needsAll) : asCondition(step.java(joined, scopeOf(row)));
  }
  const [passed, rejected] = [[...step.outputs('FILTER'), ...step.outputs('FLOW')], step.outputs('REJECT')];
  const hasMessage = rejected.some(({ columns }) => columns.some(({ name }) => name === 'errorMessage'));
  if (!hasMessage && step.outputs().every(({ columns }) => hasSameColumns(columns, main.columns))) {
    const filter = step.from().into({ component: 'filter', condition: codeOf(conditions, { ...main, name: 'row' }) });
    filter.give(passed);
    filter.port('reject').give(rejected);
    return;
  }

  function message() {
    if (conditions.length === 0) return computed('null', 'String', true);
    if (!needsAll || conditions.length === 1)
      return computed(literal(conditions.map(({ failure }) => failure).join('|')), 'String');
    const parts = conditions.map((one) => conditional(codeOf([one], main), '""', literal(one.failure)));
    return computed(`[${parts.join(', ')}].filter(Boolean).join("|")`, 'String');
  }
  const filter = codeOf(conditions, main);
  const outputs = (passed.length > 0 ? passed : [undefined]).map((flow): Output => ({
    flow,
    filter,
    columns: copiedByName(main, flow?.columns ?? main.columns),
  }));
  const rejects = rejected.map((flow): Output => ({
    flow,
    catches: 'filtered',
    columns: copiedByName(main, flow.columns, ({ name }) => (name === 'errorMessage' ? message() : undefined)),
  }));
  addMap(step, main, { outputs: [...outputs, ...rejects] });
}
