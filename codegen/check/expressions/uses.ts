// Fits an expression to what its value is for: it refuses a wrong type, or converts the value.

import { ts } from 'ts-morph';
import type { Expression, ExpressionUse } from '../../../components-lib/expression.ts';
import { canMeet } from '../../../model/column-types.ts';
import type { DiagnosticCode } from '../../../model/diagnostic.ts';
import { formatType, isExact, typeOf, type ColumnType } from '../../../model/values/column.ts';
import { exactCall, runtimeCall, type Code } from './code-parts.ts';
import { canBeNull } from './faults.ts';
import { isNumber } from './number-kinds.ts';
import { asDouble, asExact, asPlain, intoExact } from './rewrite.ts';
import { referenceOf, withoutParentheses } from './scope.ts';
import { AUTHORING_TYPES } from './authoring-types.ts';
import type { ExpressionScope } from './unit.ts';
import { sortsOf, type ValueSort } from './value-sorts.ts';

export type Fitted = Expression | { readonly fault: string; readonly code?: DiagnosticCode };

const SORT_NAMES: Record<ValueSort, string> = {
  number: 'a number',
  string: 'text',
  boolean: 'true or false',
  Uint8Array: 'bytes',
  null: 'null',
  any: 'anything',
  other: 'an object',
};

export function fitToUse(scope: ExpressionScope, use: ExpressionUse): Fitted {
  switch (use.kind) {
    case 'condition':
      return fitCondition(scope);
    case 'variable':
      return fitVariable(scope);
    case 'column':
      return fitColumn(scope, use.type);
    case 'key':
      return fitKey(scope, use.type);
  }
}

function fitCondition(scope: ExpressionScope): Fitted {
  const { root } = scope.source;
  const wrong = wrongSort(scope, 'boolean');
  if (wrong) return { fault: `It gives ${wrong}, but a condition must be true or false.` };
  if (sortsOf(scope, root).has('null')) return { fault: canBeNull(scope, root) };
  const code = asPlain(scope, root);
  return { code: sortsOf(scope, root).has('any') ? runtimeCall(['store', 'boolean'], code) : code, nullable: false };
}

function fitVariable(scope: ExpressionScope): Fitted {
  const { root } = scope.source;
  const code = isNumber(scope, root) ? asExact(scope, root) : asPlain(scope, root);
  return { code: widened(scope, code), nullable: canBeAbsent(scope), plain: plainColumn(scope)?.plain };
}

/** A constant's type is its one value, and TypeScript would refuse generated code that compares it with another. */
function widened(scope: ExpressionScope, code: Code): Code {
  const { root } = scope.source;
  const [sort = 'other'] = sortsOf(scope, root);
  if (sort === 'other' || !(scope.checker.getTypeAtLocation(root).flags & ts.TypeFlags.Literal)) return code;
  const type: Code = isNumber(scope, root) ? [{ runtime: 'exact' }, '.Exact'] : [sort];
  return ['(', ...code, ') as ', ...type];
}

function fitColumn(scope: ExpressionScope, type: ColumnType | undefined): Fitted {
  const plain = plainColumn(scope);
  if (plain && (type === undefined || formatType(type) === formatType(typeOf(plain.plain.column)))) return plain;
  if (type === undefined)
    return { fault: 'It is computed, so its column must name a `type`.', code: 'invalid-setting' };
  const wrong = type.kind === 'json' ? undefined : wrongSort(scope, AUTHORING_TYPES[type.kind]);
  if (wrong === undefined) return stored(scope, type);
  return { fault: `It gives ${wrong}, but its column is ${formatType(type)}.${conversionAdvice(scope, type)}` };
}

/** `String(null)` is "null" and `Number(null)` is 0, so a value that can be null needs other advice. */
function conversionAdvice(scope: ExpressionScope, type: ColumnType): string {
  const sorts = sortsOf(scope, scope.source.root);
  if (sorts.has('other') || sorts.has('Uint8Array')) return '';
  if (type.kind === 'string') return ` Convert it with ${sorts.has('null') ? '?.toString()' : 'String(…)'}.`;
  if (AUTHORING_TYPES[type.kind] !== 'number') return '';
  return ` Convert it with Number(…)${sorts.has('null') ? ', after a test for null' : ''}.`;
}

function fitKey(scope: ExpressionScope, type: ColumnType): Fitted {
  const plain = plainColumn(scope);
  if (plain && canMeet(typeOf(plain.plain.column), type)) return plain;
  const wrong = plain?.plain.column.type ?? wrongSort(scope, AUTHORING_TYPES[type.kind]);
  if (wrong)
    return { fault: `It gives ${wrong}, but the lookup's key is ${formatType(type)}.`, code: 'invalid-setting' };
  // A key is compared, not stored: one that its column could not hold matches nothing.
  if (isExact(type)) return { code: intoExact(scope, scope.source.root), nullable: canBeAbsent(scope) };
  return stored(scope, type.kind === 'string' ? { kind: 'string' } : type);
}

function stored(scope: ExpressionScope, type: ColumnType): Fitted {
  const { root } = scope.source;
  const nullable = canBeAbsent(scope);
  const value = isExact(type)
    ? intoExact(scope, root)
    : type.kind === 'double'
      ? asDouble(scope, root)
      : asPlain(scope, root);
  const limits =
    type.kind === 'decimal' ? [type.precision, type.scale] : type.kind === 'string' && type.length ? [type.length] : [];
  return {
    code: runtimeCall(
      [nullable ? 'storeOrNull' : 'store', type.kind],
      type.kind === 'decimal' ? dividedToScale(root, value, type.scale) : value,
      ...limits.map((limit) => [String(limit)]),
    ),
    nullable,
  };
}

/** A quotient that is stored at once needs only its column's decimals, which is many times faster. */
function dividedToScale(root: ts.Expression, value: Code, scale: number): Code {
  const [, callee, ...call] = value;
  if (!ts.isBinaryExpression(root) || root.operatorToken.kind !== ts.SyntaxKind.SlashToken || callee !== '.divide') {
    return value;
  }
  return exactCall('divideToScale', call.slice(1, -1), [String(scale)]);
}

/** A plain column keeps its nullability, even behind a guard. */
function plainColumn(scope: ExpressionScope) {
  const { root } = scope.source;
  const { owner, column } = referenceOf(scope, withoutParentheses(root)) ?? {};
  if (owner === undefined || owner === 'context' || column === undefined) return undefined;
  const code = isExact(typeOf(column)) ? asExact(scope, root) : asPlain(scope, root);
  return { code, nullable: column.nullable === true, plain: { row: owner, column } };
}

function canBeAbsent(scope: ExpressionScope): boolean {
  const sorts = sortsOf(scope, scope.source.root);
  return sorts.has('null') || sorts.has('any');
}

function wrongSort(scope: ExpressionScope, wanted: ValueSort): string | undefined {
  const wrong = [...sortsOf(scope, scope.source.root)].find((sort) => ![wanted, 'null', 'any'].includes(sort));
  return wrong && SORT_NAMES[wrong];
}
