// Code that only assigns, each target once, needs no code node: it is a map, or sets variables.

import { controlScope } from '../../control/job-scope.ts';
import { concealed } from '../../control/secrets.ts';
import { valueOf } from '../../java/expression.ts';
import type { JavaScope } from '../../java/scope.ts';
import { plainAssignment, readIn } from '../../java/statements/targets.ts';
import { child, type Syntax } from '../../java/syntax.ts';
import { mapColumn, mapNode } from '../reshape.ts';
import { columnAt, isVariable, keyOf, rowsOf, setVariable, unassigned, type CodeSite } from './code-site.ts';

interface PlainAssignment {
  readonly key: string;
  readonly value: Syntax;
}

/** Undefined if the code does more, or if the order of its statements matters. */
export function plainAssignments(
  statements: readonly Syntax[],
  { input, output }: CodeSite,
): PlainAssignment[] | undefined {
  const all = statements.map((node) =>
    node.kind === 'ExpressionStatement' ? plainAssignment(child(node, 0)) : undefined,
  );
  if (!all.every((one) => one !== undefined)) return undefined;
  const keys = all.map(({ key }) => key);
  const isPlain = ({ key, value }: PlainAssignment, at: number) =>
    keys.indexOf(key) === at &&
    (isVariable(key) || columnAt(output, key) !== undefined) &&
    !readIn(value).some((read) => keys.slice(0, input ? undefined : at).includes(read));
  // A map goes by its own order of columns, and variables are computed for the last row alone.
  const counting = all.filter(({ value }) => /\bNumeric\s*\.\s*sequence\b/.test(value.text));
  const countsAlike = counting.length <= 1 && !(input && counting.some(({ key }) => isVariable(key)));
  return countsAlike && all.every(isPlain) ? all : undefined;
}

const valueIn = (scope: JavaScope, node: Syntax) => valueOf(node, { scope, locals: new Map(), guarded: [] });

export function convertPlain(assignments: readonly PlainAssignment[], site: CodeSite): void {
  const { step, input, output } = site;
  const scope = controlScope(step, rowsOf(site));
  const computed = assignments
    .filter(({ key }) => isVariable(key))
    .map(({ key, value }) => ({ key, value: valueIn(scope, value) }));
  const values = computed.flatMap(({ key, value }) => setVariable(step, key, value));
  const setter = values.length > 0 ? { component: 'set-variables', values } : undefined;
  if (input === undefined) {
    if (setter) step.add(setter);
    return;
  }
  const rows = setter ? step.from().into(setter, output && 'variables') : step.from();
  if (output === undefined) return;
  const inMap = step.scope(rowsOf(site, rows.link));
  const columns = output.columns.map((column) => {
    const source = assignments.find(({ key }) => key === keyOf(output, column))?.value;
    const value = source ? concealed(step.conversion, column.name, valueIn(inMap, source)) : unassigned(column);
    return mapColumn(column, value);
  });
  rows.into(mapNode(columns)).give();
}
