// Checks a node's expressions and turns them into code.

import { ts } from 'ts-morph';
import type { Expression, ExpressionAt, ExpressionRequest } from '../../../components-lib/expression.ts';
import { formatPath, type DiagnosticCode, type SettingPath } from '../../../model/diagnostic.ts';
import type { Column } from '../../../model/values/column.ts';
import { findFault } from './faults.ts';
import { isNumber, type NumberKind } from './number-kinds.ts';
import { descendants, scopeName, type Scope } from './scope.ts';
import { syntaxFault, type SourceFault } from './syntax.ts';
import { checkUnit } from './unit.ts';
import { fitToUse } from './uses.ts';

export interface ExpressionFault extends SourceFault {
  readonly path: SettingPath;
  readonly code: DiagnosticCode;
}

export interface CompiledExpressions {
  readonly faults: readonly ExpressionFault[];
  readonly expressionAt: ExpressionAt;
  /** The globals that they use and the names that they declare, which generated names must keep clear of. */
  readonly ownNames: readonly string[];
}

const MOST_REMEMBERED = 2000;
const LONGEST_QUOTED = 60;

/** The studio checks the whole job after each edit, and most of its nodes have not changed. */
const remembered = new Map<string, CompiledExpressions>();

export function compileExpressions(
  requests: readonly ExpressionRequest[],
  context: readonly Column[],
): CompiledExpressions {
  const key = keyOf(requests, context);
  const compiled = remembered.get(key) ?? compile(requests, context);
  remembered.delete(key);
  remembered.set(key, compiled);
  const [oldest = ''] = remembered.keys();
  if (remembered.size > MOST_REMEMBERED) remembered.delete(oldest);
  return compiled;
}

/** Requests share their rows, so each list of columns is written once. */
function keyOf(requests: readonly ExpressionRequest[], context: readonly Column[]): string {
  const lists = [...new Set(requests.flatMap(({ rows }) => rows.map(({ columns }) => columns)))];
  const slim = requests.map((request) => ({
    ...request,
    rows: request.rows.map(({ name, columns }) => [name, lists.indexOf(columns)]),
  }));
  return JSON.stringify([slim, lists, context]);
}

function compile(requests: readonly ExpressionRequest[], context: readonly Column[]): CompiledExpressions {
  const faults: ExpressionFault[] = [];
  const expressions = new Map<string, Expression>();
  const ownNames = new Set<string>();
  const expressionAt: ExpressionAt = (path) => {
    const expression = expressions.get(formatPath(path));
    if (expression === undefined) throw new TypeError(`There is no expression at ${formatPath(path)}`);
    return expression;
  };
  function fail({ path, source }: ExpressionRequest, fault: SourceFault, code: DiagnosticCode = 'invalid-expression') {
    const quoted = source.length > LONGEST_QUOTED ? `${source.slice(0, LONGEST_QUOTED)}…` : source;
    faults.push({ ...fault, path, code, message: `is \`${quoted.replace(/\s+/g, ' ')}\`. ${fault.message}` });
  }

  for (const request of requests) {
    const fault = syntaxFault(request.source);
    if (fault) fail(request, fault);
  }
  if (faults.length > 0) return { faults, expressionAt, ownNames: [] };

  const { checker, sources } = checkUnit(requests, context);
  const variables = new Map<string, NumberKind>();
  for (const source of sources) {
    const { request, root } = source;
    const rows = new Map([...request.rows.map(({ name, columns }) => [name, columns] as const), ['context', context]]);
    const scope: Scope = { checker, source, rows, variables };
    const fault = findFault(scope);
    const fitted = fault ? undefined : fitToUse(scope, request.use);
    if (fault) fail(request, fault);
    else if (fitted && 'fault' in fitted) fail(request, { message: fitted.fault }, fitted.code);
    else if (fitted) expressions.set(formatPath(request.path), fitted);
    if (request.use.kind === 'variable')
      variables.set(request.use.name, !fault && isNumber(scope, root) ? 'exact' : 'plain');
    for (const name of namesIn(scope)) ownNames.add(name);
  }
  return { faults, expressionAt, ownNames: [...ownNames] };
}

function namesIn(scope: Scope): string[] {
  const isProperty = (node: ts.Node) => ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
  return descendants(scope.source.root)
    .filter(ts.isIdentifier)
    .filter((node) => !isProperty(node) && scopeName(scope, node) === undefined)
    .map(({ text }) => text);
}
