// What can be wrong with statements, beside all that can be wrong with an expression.

import { ts } from 'ts-morph';
import { isGlobal, isWrapper, scopeName, type Scope } from '../scope.ts';

/** What is returned goes nowhere, so a row that was meant to leave that way would be lost. */
export function strayReturn(scope: Scope, node: ts.Node): string | undefined {
  const owner = ts.isReturnStatement(node) ? ts.findAncestor(node, ts.isFunctionLike) : undefined;
  if (!ts.isReturnStatement(node) || owner === undefined || !isWrapper(owner)) return undefined;
  if (ts.isSourceFile(owner.parent)) return 'The start part cannot `return`.';
  const { expression } = node;
  const isVoid =
    expression === undefined || (ts.isCallExpression(expression) && scopeName(scope, expression.expression));
  return isVoid ? undefined : '`return` takes no value here. To pass a row on, call `emit({ … })`.';
}

export function asynchronous(scope: Scope, node: ts.Node): string | undefined {
  const waits =
    node.kind === ts.SyntaxKind.AsyncKeyword || ts.isAwaitExpression(node) || isGlobal(scope, node, 'Promise');
  return waits ? 'Code cannot wait: a row is done when its statements end.' : undefined;
}
