// Checks a node's expressions and turns them into code.

import { ts } from 'ts-morph';
import type { Expression, ExpressionRequest } from '../../../components-lib/expression.ts';
import type { DiagnosticCode } from '../../../model/diagnostic.ts';
import type { Column } from '../../../model/values/column.ts';
import { findFault } from './faults.ts';
import { isNumber, type NumberKind } from './number-kinds.ts';
import { descendants, scopeName, type Scope } from './scope.ts';
import { syntaxFault, type SourceFault } from './syntax.ts';
import { checkUnit } from './unit.ts';
import { fitToUse } from './uses.ts';

export interface ExpressionFault extends SourceFault {
  readonly code: DiagnosticCode;
}

export interface Compiled {
  /** One for each request. After a syntax error, those that have none are left unchecked, and are undefined. */
  readonly results: readonly (Expression | ExpressionFault | undefined)[];
  /** The globals that they use and the names that they declare, which generated names must keep clear of. */
  readonly ownNames: readonly string[];
}

const LONGEST_QUOTED = 60;

export function compile(requests: readonly ExpressionRequest[], context: readonly Column[]): Compiled {
  const unparsed = requests.map((request) => {
    const fault = syntaxFault(request.source);
    return fault && quoting(request, fault);
  });
  if (requests.length === 0 || unparsed.some(Boolean)) return { results: unparsed, ownNames: [] };

  const { checker, sources } = checkUnit(requests, context);
  const variables = new Map<string, NumberKind>();
  const ownNames = new Set<string>();
  const results = sources.map((source) => {
    const { request, root } = source;
    const rows = new Map([...request.rows.map(({ name, columns }) => [name, columns] as const), ['context', context]]);
    const scope: Scope = { checker, source, rows, variables };
    const fault = findFault(scope);
    const result = fault ? quoting(request, fault) : fitted(scope);
    if (request.use.kind === 'variable')
      variables.set(request.use.name, !fault && isNumber(scope, root) ? 'exact' : 'plain');
    for (const name of namesIn(scope)) ownNames.add(name);
    return result;
  });
  return { results, ownNames: [...ownNames] };
}

function fitted(scope: Scope): Expression | ExpressionFault {
  const { request } = scope.source;
  const result = fitToUse(scope, request.use);
  return 'fault' in result ? quoting(request, { message: result.fault }, result.code) : result;
}

function quoting(
  { source }: ExpressionRequest,
  fault: SourceFault,
  code: DiagnosticCode = 'invalid-expression',
): ExpressionFault {
  const quoted = source.length > LONGEST_QUOTED ? `${source.slice(0, LONGEST_QUOTED)}…` : source;
  return { ...fault, code, message: `is \`${quoted.replace(/\s+/g, ' ')}\`. ${fault.message}` };
}

function namesIn(scope: Scope): string[] {
  const isProperty = (node: ts.Node) => ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
  return descendants(scope.source.root)
    .filter(ts.isIdentifier)
    .filter((node) => !isProperty(node) && scopeName(scope, node) === undefined)
    .map(({ text }) => text);
}
