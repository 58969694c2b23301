// The type to offer for a computed column. It keeps every decimal that sums and products can give.

import { ts } from 'ts-morph';
import { isExact, MAX_PRECISION, typeOf, type ColumnType } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { libraryCallOf, type LibraryCall } from './library/calls.ts';
import { parameterAt } from './library/library-function.ts';
import { CHOICES, isSign, literalValue } from './number-kinds.ts';
import { isGlobal, isTransparent, referenceOf } from './scope.ts';
import type { ExpressionScope } from './unit.ts';
import { sortsOf } from './value-sorts.ts';

type VariableTypes = ReadonlyMap<string, ColumnType>;

const INT: ColumnType = { kind: 'int' };
const DOUBLE: ColumnType = { kind: 'double' };
const USUAL_PRECISION = 18;
const QUOTIENT_SCALE = 6;
const MOST_SCALE = 20;
const WHOLE =
  /^(length|size|parseInt|round|floor|ceil|trunc|sign|(lastI|i)ndexOf|findIndex|charCodeAt|getUTC\w+|getTime)$/;
const RESULT_TYPES: Partial<Record<string, ColumnType>> = {
  number: INT,
  Double: { kind: 'double' },
  DateText: { kind: 'date' },
  TimeText: { kind: 'time' },
  TimestampText: { kind: 'timestamp' },
};
const KEEPS_DIGITS = ['abs', 'min', 'max'];

export function suitedType(scope: ExpressionScope, variables: VariableTypes): ColumnType {
  const { root } = scope.source;
  const declared = declaredType(scope, root, variables);
  if (declared) return declared;
  const sorts = sortsOf(scope, root);
  if (sorts.has('other')) return { kind: 'json' };
  if (sorts.has('string')) return { kind: textKind(scope, root, variables) };
  if (sorts.has('number')) return numberType(scope, root, variables);
  return { kind: sorts.has('boolean') ? 'boolean' : sorts.has('Uint8Array') ? 'bytes' : 'string' };
}

function declaredType(scope: ExpressionScope, node: ts.Node, variables: VariableTypes): ColumnType | undefined {
  const call = libraryCallOf(scope, node);
  if (call) return resultType(scope, call, variables);
  const reference = referenceOf(scope, node);
  return reference && (reference.column ? typeOf(reference.column) : variables.get(reference.name));
}

function resultType(scope: ExpressionScope, call: LibraryCall, variables: VariableTypes): ColumnType | undefined {
  const { node, declared, member } = call;
  const [first, second, third] = node.arguments;
  const result = declared.result.replace(' | null', '');
  if (result === 'Moment' && first) {
    const given = textKind(scope, first, variables);
    const addsTime = member === 'add' && /hour|minute|second/.test(third?.getText() ?? '');
    return { kind: given === 'string' || (given === 'date' && addsTime) ? 'timestamp' : given };
  }
  if (result !== 'Exact') return RESULT_TYPES[result];
  if (['div', 'fromBase'].includes(member)) return INT;
  if (member === 'round') {
    const decimals = Number(second?.getText() ?? 0);
    return decimals <= 0 ? INT : decimal(0, Number.isInteger(decimals) ? decimals : QUOTIENT_SCALE);
  }
  const operands = node.arguments.filter((_argument, at) => parameterAt(declared, at)?.takes === 'exact');
  const type = combined([INT, ...operands.map((one) => numberType(scope, one, variables))], Math.max);
  return isExact(type) && !/ratio|parse|toEpoch/i.test(member) ? type : decimal(0, QUOTIENT_SCALE);
}

/** The values between which the node chooses, without null. */
function branchesOf(scope: ExpressionScope, node: ts.Node): ts.Node[] {
  const ofAll = (...nodes: ts.Node[]) => nodes.flatMap((one) => branchesOf(scope, one));
  if (isTransparent(node)) return ofAll(node.expression);
  if (ts.isConditionalExpression(node)) return ofAll(node.whenTrue, node.whenFalse);
  if (ts.isBinaryExpression(node) && CHOICES.has(node.operatorToken.kind)) return ofAll(node.left, node.right);
  return node.kind === ts.SyntaxKind.NullKeyword || isGlobal(scope, node, 'undefined') ? [] : [node];
}

/** A choice between dates, or between a date and a literal that starts as one, is a date. */
function textKind(scope: ExpressionScope, root: ts.Node, variables: VariableTypes) {
  const kinds = branchesOf(scope, root)
    .filter((node) => !(ts.isStringLiteralLike(node) && /^\d\d(:|\d\d-)/.test(node.text)))
    .map((node) => declaredType(scope, node, variables)?.kind);
  const isShared = (kind: string) => kinds.length > 0 && kinds.every((one) => one === kind);
  return (['date', 'time', 'timestamp', 'json'] as const).find(isShared) ?? 'string';
}

function numberType(scope: ExpressionScope, node: ts.Node, variables: VariableTypes): ColumnType {
  const of = (one: ts.Node) => numberType(scope, one, variables);
  const branches = branchesOf(scope, node);
  if (branches.length === 0 && node !== scope.source.root) return INT;
  if (branches[0] !== node) return combined(branches.map(of), Math.max);
  if (isSign(node)) return of(node.operand);
  if (ts.isNumericLiteral(node)) return literalType(node);
  if (ts.isBinaryExpression(node)) return operationType(node.operatorToken.kind, [of(node.left), of(node.right)]);
  const declared = declaredType(scope, node, variables);
  if (declared) return isExact(declared) ? declared : DOUBLE;

  const callee = ts.isCallExpression(node) ? node.expression : node;
  const name = ts.isPropertyAccessExpression(callee) ? callee.name.text : callee.getText();
  if (ts.isCallExpression(node) && KEEPS_DIGITS.includes(name)) return combined(node.arguments.map(of), Math.max);
  return WHOLE.test(name) ? INT : DOUBLE;
}

function literalType(node: ts.NumericLiteral): ColumnType {
  const value = literalValue(node);
  if (value === undefined) return DOUBLE;
  const [whole = '', fraction = ''] = exact.toText(value).split('.');
  if (fraction === '' && whole.length <= USUAL_PRECISION) return INT;
  return decimal(whole.length, fraction.length);
}

function operationType(operator: ts.SyntaxKind, operands: readonly ColumnType[]): ColumnType {
  switch (operator) {
    case ts.SyntaxKind.AsteriskToken:
      return combined(operands, (...scales) => scales.reduce((sum, scale) => sum + scale, 0));
    case ts.SyntaxKind.SlashToken:
      return combined(operands, (...scales) => Math.max(QUOTIENT_SCALE, ...scales));
    case ts.SyntaxKind.AsteriskAsteriskToken:
      return DOUBLE;
    default:
      return combined(operands, Math.max);
  }
}

function combined(types: readonly ColumnType[], scaleOf: (...scales: number[]) => number): ColumnType {
  if (types.length === 0 || !types.every(isExact)) return DOUBLE;
  const decimals = types.filter((type) => type.kind === 'decimal');
  const scale = scaleOf(0, ...decimals.map((type) => type.scale));
  if (decimals.length === 0 && scale === 0) return INT;
  return decimal(Math.max(0, ...decimals.map((type) => type.precision - type.scale)), scale);
}

function decimal(whole: number, wanted: number): ColumnType {
  const scale = Math.min(wanted, MOST_SCALE);
  return { kind: 'decimal', precision: Math.min(MAX_PRECISION, Math.max(USUAL_PRECISION, whole + scale)), scale };
}
