// What the names in one checked expression stand for.

import { ts } from 'ts-morph';
import type { Column } from '../../../model/values/column.ts';
import type { NumberKind } from './number-kinds.ts';
import type { CheckedSource } from './unit.ts';

export interface Scope {
  readonly checker: ts.TypeChecker;
  readonly source: CheckedSource;
  /** The columns of each row, and of `context`. */
  readonly rows: ReadonlyMap<string, readonly Column[]>;
  /** The variables that it may read. */
  readonly variables: ReadonlyMap<string, NumberKind>;
}

/** `orders.qty`, `orders["Unit price"]`, `context.since` or `vars.total`. */
export interface Reference {
  readonly owner: string;
  readonly name: string;
  /** Undefined for a variable, and for a misspelt name. */
  readonly column?: Column;
}

export function declarationOf({ checker }: Scope, node: ts.Identifier): ts.Declaration | undefined {
  const isShorthand = ts.isShorthandPropertyAssignment(node.parent) && node.parent.name === node;
  const symbol = isShorthand
    ? checker.getShorthandAssignmentValueSymbol(node.parent)
    : checker.getSymbolAtLocation(node);
  return symbol?.valueDeclaration;
}

/** The name of the row, `context`, `vars` or `error`, if the node is one of them. */
export function scopeName(scope: Scope, node: ts.Node): string | undefined {
  if (!ts.isIdentifier(node)) return undefined;
  const declaration = declarationOf(scope, node);
  return declaration && ts.isParameter(declaration) && declaration.parent === scope.source.owner
    ? node.text
    : undefined;
}

export function isGlobal(scope: Scope, node: ts.Node, name: string): boolean {
  if (!ts.isIdentifier(node) || node.text !== name) return false;
  return declarationOf(scope, node)?.getSourceFile() !== node.getSourceFile();
}

export function referenceOf(scope: Scope, node: ts.Node): Reference | undefined {
  if (!ts.isPropertyAccessExpression(node) && !ts.isElementAccessExpression(node)) return undefined;
  const owner = scopeName(scope, rowIn(node.expression));
  if (owner === undefined || (owner !== 'vars' && !scope.rows.has(owner))) return undefined;
  const key = ts.isPropertyAccessExpression(node) ? node.name : node.argumentExpression;
  if (!ts.isPropertyAccessExpression(node) && ts.isIdentifier(key)) return undefined;
  if (!ts.isIdentifier(key) && !ts.isStringLiteralLike(key) && !ts.isNumericLiteral(key)) return undefined;
  return { owner, name: key.text, column: scope.rows.get(owner)?.find(({ name }) => name === key.text) };
}

/** A row is never null, so `cities!` is `cities`. */
function rowIn(node: ts.Expression): ts.Expression {
  return ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node) ? rowIn(node.expression) : node;
}

export function withoutParentheses(node: ts.Expression): ts.Expression {
  return ts.isParenthesizedExpression(node) ? withoutParentheses(node.expression) : node;
}

export function descendants(node: ts.Node): ts.Node[] {
  const found = [node];
  const visit = (child: ts.Node) => {
    found.push(child);
    child.forEachChild(visit);
  };
  node.forEachChild(visit);
  return found;
}
