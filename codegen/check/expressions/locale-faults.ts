// No result may depend on the machine that a job runs on.

import { ts } from 'ts-morph';
import { isGlobal, type Scope } from './scope.ts';
import { sortsOf } from './value-sorts.ts';

export function machineLocale(scope: Scope, node: ts.Node): string | undefined {
  if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return undefined;
  if (!ts.isPropertyAccessExpression(node.expression)) return undefined;
  const { expression: owner, name } = node.expression;
  const usesLocale =
    /^(toLocale|localeCompare$)/.test(name.text) || (isGlobal(scope, owner, 'Intl') && /^[A-Z]/.test(name.text));
  const locale = node.arguments?.[name.text === 'localeCompare' ? 1 : 0];
  const isGiven = locale && !sortsOf(scope, locale).has('null') && !/^\[\s*\]$/.test(locale.getText());
  if (!usesLocale || isGiven) return undefined;
  return `\`${name.text}\` would depend on the machine's locale. Give it one, such as "en-US".`;
}

/** The text of a Date names its zone in the machine's language. */
export function dateAsText(scope: Scope, node: ts.Node): string | undefined {
  const { parent } = node;
  const becomesText =
    isJoined(node) ||
    (ts.isPropertyAccessExpression(parent) && /^to(Time)?String$/.test(parent.name.text)) ||
    (ts.isCallExpression(parent) && isGlobal(scope, parent.expression, 'String'));
  return becomesText && scope.checker.getTypeAtLocation(node).getSymbol()?.name === 'Date'
    ? "The text of a Date would depend on the machine's locale. Use toISOString()."
    : undefined;
}

export function isJoined(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isTemplateSpan(parent)) return parent.expression === node;
  return (
    ts.isBinaryExpression(parent) &&
    parent.operatorToken.kind === ts.SyntaxKind.PlusToken &&
    node !== parent.operatorToken
  );
}
