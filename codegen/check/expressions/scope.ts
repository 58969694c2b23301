// What the names in one checked expression stand for.

import { ts } from 'ts-morph';
import type { Column } from '../../../model/values/column.ts';
import type { NumberKind } from './number-kinds.ts';
import type { Routines } from './routines/routine-files.ts';

export const UNIT_FILE = '/expressions.ts';

/** A user's text, where it lies in the unit that checks it. */
export interface PlacedSource {
  readonly text: string;
  /** The one expression, or the statements. */
  readonly roots: readonly ts.Node[];
  readonly offset: number;
  /** The names that it is given. */
  readonly readable: readonly string[];
  readonly diagnostics: readonly ts.Diagnostic[];
}

export interface Scope<Source extends PlacedSource = PlacedSource> {
  readonly program: ts.Program;
  readonly checker: ts.TypeChecker;
  readonly routines: Routines;
  readonly source: Source;
  /** The columns of each row, and of `context`. */
  readonly rows: ReadonlyMap<string, readonly Column[]>;
  /** The variables that it may read. */
  readonly variables: ReadonlyMap<string, NumberKind>;
  /** Only statements have these: the declarations of their variables that are not `plain`. */
  readonly locals?: ReadonlyMap<ts.Node, NumberKind>;
  /** What `kindOf` has found so far. */
  readonly kinds: Map<ts.Node, NumberKind>;
}

/** Says what is wrong with a node, if anything. */
export type Rule = (scope: Scope, node: ts.Node) => string | undefined;

/** `orders.qty`, `orders["Unit price"]`, `context.since` or `vars.total`. */
export interface Reference {
  readonly owner: string;
  readonly name: string;
  /** Undefined for a variable, and for a misspelt name. */
  readonly column?: Column;
}

export function symbolOf({ checker }: Pick<Scope, 'checker'>, node: ts.Identifier): ts.Symbol | undefined {
  const isShorthand = ts.isShorthandPropertyAssignment(node.parent) && node.parent.name === node;
  return isShorthand ? checker.getShorthandAssignmentValueSymbol(node.parent) : checker.getSymbolAtLocation(node);
}

export function declarationOf(scope: Scope, node: ts.Identifier): ts.Declaration | undefined {
  return symbolOf(scope, node)?.valueDeclaration;
}

/** A function that a unit puts around a user's text. Its parameters are that text's scope. */
export function isWrapper(node: ts.Node): node is ts.FunctionDeclaration {
  const isNamedSo = ts.isFunctionDeclaration(node) && node.name?.text.startsWith('__expression') === true;
  return isNamedSo && node.getSourceFile().fileName === UNIT_FILE;
}

/** The name of the row, `context`, `vars`, `error` or a function such as `emit`, if the node is one of them. */
export function scopeName(scope: Scope, node: ts.Node): string | undefined {
  if (!ts.isIdentifier(node)) return undefined;
  const declaration = declarationOf(scope, node);
  return declaration && ts.isParameter(declaration) && isWrapper(declaration.parent) ? node.text : undefined;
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

/** As in `const { price, qty } = row`, which statements can take apart without making doubles of its numbers. */
export function rowPatternOf(scope: Scope, node: ts.Node) {
  if (!scope.locals || !ts.isVariableDeclaration(node) || !ts.isObjectBindingPattern(node.name)) return undefined;
  const owner = node.initializer && !node.type ? scopeName(scope, node.initializer) : undefined;
  const isSimple = ({ name, propertyName, initializer, dotDotDotToken }: ts.BindingElement) =>
    ts.isIdentifier(name) && !ts.isComputedPropertyName(propertyName ?? name) && !initializer && !dotDotDotToken;
  const isTakenApart = node.parent.flags & ts.NodeFlags.Const && node.name.elements.every(isSimple);
  return owner !== undefined && scope.rows.has(owner) && isTakenApart ? { owner, pattern: node.name } : undefined;
}

/** A wrapper that leaves the value as it is. */
export function isTransparent(node: ts.Node) {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node)
  );
}

/** Whether it is the target of an assignment, of `++` or `--`, or of a loop, even inside a pattern. */
export function isAssigned(node: ts.Node): boolean {
  const { parent } = node;
  const { FirstAssignment, LastAssignment, PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;
  if (ts.isBinaryExpression(parent)) {
    const { kind } = parent.operatorToken;
    return parent.left === node && kind >= FirstAssignment && kind <= LastAssignment;
  }
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) {
    return [PlusPlusToken, MinusMinusToken].includes(parent.operator);
  }
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === node;
  if (ts.isPropertyAssignment(parent)) return parent.initializer === node && isAssigned(parent);
  const isPattern = [ts.isArrayLiteralExpression, ts.isObjectLiteralExpression, ts.isShorthandPropertyAssignment];
  const passesOn = [...isPattern, ts.isSpreadElement, ts.isSpreadAssignment, isTransparent];
  return passesOn.some((is) => is(parent)) && isAssigned(parent);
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

export function nodesOf({ source }: Scope): ts.Node[] {
  return source.roots.flatMap(descendants);
}

/** The rules are tried in turn, each on all nodes. */
export function firstBreach(scope: Scope, nodes: readonly ts.Node[], rules: readonly Rule[]) {
  for (const rule of rules) {
    for (const node of nodes) {
      const message = rule(scope, node);
      if (message !== undefined) return { node, message };
    }
  }
  return undefined;
}
