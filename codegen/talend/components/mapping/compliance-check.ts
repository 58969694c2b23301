// tSchemaComplianceCheck: a filter, or a map with a variable for the faults of each column.

import { literal } from '../../../../components-lib/code.ts';
import { negated } from '../../java/typescript.ts';
import { computed } from '../../java/values.ts';
import { freeName } from '../../names.ts';
import type { Step } from '../../step.ts';
import { hasSameColumns, withValues } from '../columns.ts';
import { copiedByName } from '../reshape.ts';
import { checksOf, FAULT_CODES, type ColumnChecks } from './compliance-rules.ts';
import { feedOf } from './feed.ts';
import { addMap, type Output } from './map-plan.ts';

export function tSchemaComplianceCheck(step: Step): void {
  const main = feedOf(step);
  const [[flow], rejected] = [step.outputs('FLOW'), step.outputs('REJECT')];
  const all = checksOf(step, main);
  if (rejected.length === 0 && all.every(({ cut }) => !cut) && hasSameColumns(main.columns, step.columns())) {
    const faults = checksOf(step, { ...main, name: 'row' }).flatMap((column) => column.faults);
    const condition = faults.map(({ when }) => negated(when)).join(' && ') || 'true';
    step.from().into({ component: 'filter', condition }).give();
    return;
  }

  const row = withValues(main, new Map(all.flatMap(({ name, cut }) => (cut ? [[name, cut]] : []))));
  const checked = all.filter(({ faults }) => faults.length > 0);
  const summary = freeName('faults', new Set(checked.map(({ name }) => name)));
  const told = checked.map(({ name }) => `vars.${name} && ${literal(`${name}:`)} + vars.${name}`);
  const vars = [
    ...checked.map((column) => ({ name: column.name, value: faultsOf(column) })),
    { name: summary, value: joined(told, ';') },
  ];
  const own = new Map([
    ['errorCode', computed(errorCode(`vars.${summary}`, checked), 'String')],
    ['errorMessage', computed(`vars.${summary}`, 'String')],
  ]);
  const rejects = rejected.map((reject): Output => ({
    flow: reject,
    catches: 'filtered',
    columns: copiedByName(row, reject.columns, ({ name }) => own.get(name)),
  }));
  const passed = { flow, filter: `vars.${summary} === ""`, columns: copiedByName(row, step.columns()) };
  addMap(step, main, { vars, outputs: [passed, ...rejects] });
}

function joined(parts: readonly string[], mark: string): string {
  return parts.length > 1 ? `[${parts.join(', ')}].filter(Boolean).join(${literal(mark)})` : (parts[0] ?? '""');
}

function faultsOf({ faults }: ColumnChecks): string {
  return joined(
    faults.map(({ when, message }) => `${when} ? ${literal(message)} : ""`),
    '|',
  );
}

/** The sum of one column's codes, or 16 where several columns have faults. */
function errorCode(summary: string, checked: readonly ColumnChecks[]): string {
  const messages = new Set(checked.flatMap(({ faults }) => faults.map(({ message }) => message)));
  const codes = [...messages].map(
    (message) => `(${summary}.includes(${literal(message)}) ? ${FAULT_CODES[message]} : 0)`,
  );
  const sum = `String(${codes.join(' + ') || '0'})`;
  return checked.length > 1 ? `${summary}.includes(";") ? "16" : ${sum}` : sum;
}
