// The parts of the rewriting that only statements need: variables that hold exact numbers, and emitted rows.

import { ts } from 'ts-morph';
import { literal } from '../../../../components-lib/code.ts';
import { copy, exactCall, runtimeCall, type Code } from '../code-parts.ts';
import { ASSIGNED_ARITHMETIC, kindOf } from '../number-kinds.ts';
import { descendants, rowPatternOf, scopeName, type Scope } from '../scope.ts';

type Convert = (node: ts.Node) => Code;

const { AsteriskToken, AsteriskAsteriskToken, AsteriskEqualsToken, AsteriskAsteriskEqualsToken } = ts.SyntaxKind;
const LENGTHENING = [AsteriskToken, AsteriskAsteriskToken, AsteriskEqualsToken, AsteriskAsteriskEqualsToken];

/** Whether nothing takes the node's value. */
export function isDiscarded(node: ts.Node): boolean {
  const { parent } = node;
  return ts.isExpressionStatement(parent) || (ts.isForStatement(parent) && parent.incrementor === node);
}

/** Undefined unless it declares an exact variable, or takes a row apart. */
export function declarationCode(scope: Scope, node: ts.Node, asExact: Convert): Code | undefined {
  const taken = rowPatternOf(scope, node);
  if (taken) return [`${taken.pattern.getText()} = `, { scope: taken.owner }];
  if (!ts.isVariableDeclaration(node) || scope.locals?.get(node) !== 'exact') return undefined;
  const declared = scope.checker.typeToString(scope.checker.getTypeAtLocation(node.name));
  const type: Code = declared.startsWith('number')
    ? [': ', { runtime: 'exact' }, declared.replace('number', '.Exact')]
    : [];
  return [node.name.getText(), ...type, ...(node.initializer ? [' = ', ...asExact(node.initializer)] : [])];
}

export function assignmentCode(node: ts.BinaryExpression, right: Code): Code {
  const [variable, operation] = [node.left.getText(), ASSIGNED_ARITHMETIC.get(node.operatorToken.kind)];
  const value = operation ? exactCall(operation, [variable], right) : right;
  const grows = descendants(node).some(({ kind }) => LENGTHENING.includes(kind));
  const sign = operation ? '=' : node.operatorToken.getText();
  return [`${variable} ${sign} `, ...(grows ? runtimeCall('notTooLong', value, [literal(variable)]) : value)];
}

export function stepCode(scope: Scope, node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression): Code {
  if (kindOf(scope, node) !== 'exact') return [node.getText()];
  const [variable, step] = [node.operand.getText(), node.operator === ts.SyntaxKind.PlusPlusToken ? '1' : '-1'];
  const assigned = [`${variable} = `, ...exactCall('plus', [variable], [step])];
  if (isDiscarded(node)) return assigned;
  return ts.isPrefixUnaryExpression(node) ? ['(', ...assigned, ')'] : exactCall('minus', assigned, [step]);
}

/** The argument of `emit`. Where it is written out, its exact numbers reach their columns as they are. */
export function emittedCode(scope: Scope, node: ts.Node, convert: { held: Convert; plain: Convert }): Code {
  const inner = (child: ts.Node) => emittedCode(scope, child, convert);
  const row = scopeName(scope, node);
  if (row !== undefined) return [{ scope: row }];
  if (ts.isParenthesizedExpression(node) || ts.isObjectLiteralExpression(node) || ts.isSpreadAssignment(node)) {
    return copy(node, inner);
  }
  if (ts.isConditionalExpression(node)) {
    return copy(node, (child) => (child === node.condition ? convert.held(child) : inner(child)));
  }
  if (ts.isPropertyAssignment(node)) {
    const name = ts.isComputedPropertyName(node.name) ? convert.plain(node.name) : [node.name.getText()];
    return [...name, ': ', ...convert.held(node.initializer)];
  }
  if (!ts.isShorthandPropertyAssignment(node)) return convert.plain(node);
  const value = convert.held(node.name);
  return value.every((part) => typeof part === 'string') ? [node.name.text] : [`${node.name.text}: `, ...value];
}
