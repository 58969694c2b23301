// Follows which numbers in an expression are exact.

import { ts } from 'ts-morph';
import { isExact, typeOf } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { libraryCallOf } from './library/calls.ts';
import { givesExact } from './library/library-function.ts';
import { declarationOf, isGlobal, isTransparent, referenceOf, UNIT_FILE, type Scope } from './scope.ts';

/**
 * - `exact`: held as an `Exact`, or null.
 * - `literal`: written out in the source or a small whole number, so it can be given as an `Exact` or as a double at no cost.
 * - `absent`: null or undefined, which suits either.
 * - `plain`: an ordinary JavaScript value. If it is a number, it is a double.
 */
export type NumberKind = 'exact' | 'literal' | 'absent' | 'plain';

const { SyntaxKind } = ts;

export const ARITHMETIC = new Map<ts.SyntaxKind, keyof typeof exact>([
  [SyntaxKind.PlusToken, 'plus'],
  [SyntaxKind.MinusToken, 'minus'],
  [SyntaxKind.AsteriskToken, 'times'],
  [SyntaxKind.SlashToken, 'divide'],
  [SyntaxKind.PercentToken, 'remainder'],
  [SyntaxKind.AsteriskAsteriskToken, 'power'],
]);

export const ASSIGNED_ARITHMETIC = new Map<ts.SyntaxKind, keyof typeof exact>([
  [SyntaxKind.PlusEqualsToken, 'plus'],
  [SyntaxKind.MinusEqualsToken, 'minus'],
  [SyntaxKind.AsteriskEqualsToken, 'times'],
  [SyntaxKind.SlashEqualsToken, 'divide'],
  [SyntaxKind.PercentEqualsToken, 'remainder'],
  [SyntaxKind.AsteriskAsteriskEqualsToken, 'power'],
]);

/** Those that store their right side as it is. */
export const PLAIN_ASSIGNMENTS = new Set([
  SyntaxKind.EqualsToken,
  SyntaxKind.QuestionQuestionEqualsToken,
  SyntaxKind.BarBarEqualsToken,
  SyntaxKind.AmpersandAmpersandEqualsToken,
]);

/** Operators whose result is one of their operands. */
export const CHOICES = new Set([
  SyntaxKind.QuestionQuestionToken,
  SyntaxKind.BarBarToken,
  SyntaxKind.AmpersandAmpersandToken,
]);

const EXACT_MATH = ['round', 'floor', 'ceil', 'trunc', 'abs', 'min', 'max'] satisfies (keyof typeof exact)[];

export function isSign(node: ts.Node): node is ts.PrefixUnaryExpression {
  return ts.isPrefixUnaryExpression(node) && [SyntaxKind.MinusToken, SyntaxKind.PlusToken].includes(node.operator);
}

/** `++` or `--`. */
export function isStep(node: ts.Node): node is ts.PrefixUnaryExpression | ts.PostfixUnaryExpression {
  const isUnary = ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node);
  return isUnary && [SyntaxKind.PlusPlusToken, SyntaxKind.MinusMinusToken].includes(node.operator);
}

export function isAssignment({ operatorToken: { kind } }: ts.BinaryExpression): boolean {
  return PLAIN_ASSIGNMENTS.has(kind) || ASSIGNED_ARITHMETIC.has(kind);
}

function localKind(scope: Scope, node: ts.Node): NumberKind | undefined {
  const declaration = scope.locals && ts.isIdentifier(node) ? declarationOf(scope, node) : undefined;
  return declaration && scope.locals?.get(declaration);
}

/** From the source's own digits, which the parser has already rounded to a double. */
export function literalValue(node: ts.NumericLiteral): exact.Exact | undefined {
  const digits = node.getText().replaceAll('_', '');
  return exact.parse(/^0[box]/i.test(digits) ? String(BigInt(digits)) : digits);
}

/** The function's name, if the node is a call such as `Math.round(x)` with nothing but exact numbers in it. */
export function exactMathOf(scope: Scope, node: ts.Node): string | undefined {
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return undefined;
  const { expression: owner, name } = node.expression;
  const isExactCall = node.arguments.length > 0 && node.arguments.every((argument) => isNumber(scope, argument));
  return isGlobal(scope, owner, 'Math') && isExactCall ? EXACT_MATH.find((known) => known === name.text) : undefined;
}

/** A constant that the expression declares keeps an exact value exact. */
export function exactInitializer(scope: Scope, node: ts.Node | undefined): ts.Expression | undefined {
  if (!node || !ts.isVariableDeclaration(node) || !ts.isIdentifier(node.name) || node.type) return undefined;
  const isConstant = (node.parent.flags & ts.NodeFlags.Const) !== 0 && node.getSourceFile().fileName === UNIT_FILE;
  return isConstant && node.initializer && isNumber(scope, node.initializer) ? node.initializer : undefined;
}

export function isNumber(scope: Scope, node: ts.Node): boolean {
  return ['exact', 'literal'].includes(kindOf(scope, node));
}

/** Whether the node is an exact number, or chooses with `??` or `?:` between values of which one is. */
export function hasExactBranch(scope: Scope, node: ts.Node): boolean {
  const inAny = (...branches: ts.Node[]) => branches.some((branch) => hasExactBranch(scope, branch));
  if (ts.isParenthesizedExpression(node)) return inAny(node.expression);
  if (ts.isConditionalExpression(node)) return inAny(node.whenTrue, node.whenFalse);
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === SyntaxKind.QuestionQuestionToken) {
    return inAny(node.left, node.right);
  }
  return kindOf(scope, node) === 'exact';
}

export function kindOf(scope: Scope, node: ts.Node): NumberKind {
  const kind = scope.kinds.get(node) ?? findKind(scope, node);
  scope.kinds.set(node, kind);
  return kind;
}

function findKind(scope: Scope, node: ts.Node): NumberKind {
  if (isTransparent(node)) return kindOf(scope, node.expression);
  if (ts.isNumericLiteral(node)) return literalValue(node) === undefined ? 'plain' : 'literal';
  if (node.kind === SyntaxKind.NullKeyword || isGlobal(scope, node, 'undefined')) return 'absent';
  if (isSign(node)) return isNumber(scope, node.operand) ? kindOf(scope, node.operand) : 'plain';
  if (isStep(node)) return localKind(scope, node.operand) ?? 'plain';
  if (ts.isConditionalExpression(node)) return either(kindOf(scope, node.whenTrue), kindOf(scope, node.whenFalse));
  if (ts.isBinaryExpression(node)) {
    const { left, right, operatorToken } = node;
    if (isAssignment(node)) return localKind(scope, left) ?? 'plain';
    if (CHOICES.has(operatorToken.kind)) return either(kindOf(scope, left), kindOf(scope, right));
    return ARITHMETIC.has(operatorToken.kind) && isNumber(scope, left) && isNumber(scope, right) ? 'exact' : 'plain';
  }
  if (ts.isIdentifier(node)) {
    return localKind(scope, node) ?? (exactInitializer(scope, declarationOf(scope, node)) ? 'exact' : 'plain');
  }
  const called = libraryCallOf(scope, node)?.declared;
  if (called) return givesExact(called) ? 'exact' : called.result === 'number' ? 'literal' : 'plain';
  const reference = referenceOf(scope, node);
  if (reference?.column) return isExact(typeOf(reference.column)) ? 'exact' : 'plain';
  if (reference) return scope.variables.get(reference.name) ?? 'plain';
  return exactMathOf(scope, node) === undefined ? 'plain' : 'exact';
}

function either(a: NumberKind, b: NumberKind): NumberKind {
  return (['plain', 'exact', 'literal'] as const).find((kind) => a === kind || b === kind) ?? 'absent';
}
