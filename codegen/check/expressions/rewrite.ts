// Rewrites an expression so that exact numbers stay exact. Wherever one would reach ordinary JavaScript (an argument,
// an array, a returned value) it becomes a plain number first, so the text form of a wide number is never seen.

import { ts } from 'ts-morph';
import { literal, member, propertyKey } from '../../../components-lib/code.ts';
import { isExact, typeOf } from '../../../model/values/column.ts';
import { copy, exactCall, joined, runtimeCall, type Code } from './code-parts.ts';
import { libraryCallCode, libraryCallOf } from './library/calls.ts';
import {
  ARITHMETIC,
  ASSIGNED_ARITHMETIC,
  CHOICES,
  exactInitializer,
  exactMathOf,
  hasExactBranch,
  isAssignment,
  isNumber,
  isSign,
  isStep,
  kindOf,
  literalValue,
} from './number-kinds.ts';
import { routineReferenceCode } from './routines/routine-code.ts';
import { isGlobal, isTransparent, referenceOf, scopeName, type Reference, type Scope } from './scope.ts';
import {
  assignmentCode,
  declarationCode,
  emittedCode,
  isDiscarded,
  stepCode,
} from './statements/rewrite-statements.ts';
import { sortsOf } from './value-sorts.ts';

const { SyntaxKind } = ts;

const ORDERINGS = new Set([
  SyntaxKind.LessThanToken,
  SyntaxKind.LessThanEqualsToken,
  SyntaxKind.GreaterThanToken,
  SyntaxKind.GreaterThanEqualsToken,
]);
const EQUALITIES = new Map([
  [SyntaxKind.EqualsEqualsEqualsToken, '==='],
  [SyntaxKind.EqualsEqualsToken, '==='],
  [SyntaxKind.ExclamationEqualsEqualsToken, '!=='],
  [SyntaxKind.ExclamationEqualsToken, '!=='],
]);

/** The value as an `Exact`. The node's kind must not be `plain`. */
export function asExact(scope: Scope, node: ts.Node): Code {
  const inner = (child: ts.Node) => asExact(scope, child);
  if (ts.isNumericLiteral(node)) return [literal(literalValue(node))];
  if (ts.isParenthesizedExpression(node)) return ['(', ...inner(node.expression), ')'];
  if (isTransparent(node))
    return hidesNull(scope, node) ? runtimeCall('notNull', inner(node.expression)) : inner(node.expression);
  if (isSign(node)) return signed(scope, node);
  if (isStep(node)) return stepCode(scope, node);
  if (ts.isConditionalExpression(node)) return conditional(scope, node, inner);
  if (ts.isBinaryExpression(node)) {
    if (isAssignment(node)) return assignmentCode(node, inner(node.right));
    const operation = ARITHMETIC.get(node.operatorToken.kind);
    return operation ? exactCall(operation, inner(node.left), inner(node.right)) : operator(node, inner);
  }
  if (ts.isCallExpression(node)) {
    return libraryCode(scope, node) ?? exactCall(exactMathOf(scope, node) ?? '', ...node.arguments.map(inner));
  }
  const reference = referenceOf(scope, node);
  return reference ? referenceCode(reference) : [node.getText()];
}

/** The value as ordinary JavaScript. An exact number whose whole part would lose digits is a row error. */
export function asPlain(scope: Scope, node: ts.Node): Code {
  return kindOf(scope, node) === 'exact' ? exactCall('toNumber', asExact(scope, node)) : rewritePlain(scope, node);
}

/** As an operand of floating-point arithmetic, where rounding is expected. */
export function asDouble(scope: Scope, node: ts.Node): Code {
  if (kindOf(scope, node) === 'exact') return exactCall('toDouble', asExact(scope, node));
  return eachBranch(scope, node, asDouble) ?? rewritePlain(scope, node);
}

/** For an exact column. A double becomes the decimal that it prints as. */
export function intoExact(scope: Scope, node: ts.Node): Code {
  if (kindOf(scope, node) !== 'plain') return asExact(scope, node);
  return eachBranch(scope, node, intoExact) ?? exactCall('fromDouble', asPlain(scope, node));
}

/** As a part of a text. Null stays null. */
function asText(scope: Scope, node: ts.Node): Code {
  if (!isNumber(scope, node)) return eachBranch(scope, node, asText) ?? rewritePlain(scope, node);
  return exactCall(sortsOf(scope, node).has('null') ? 'toTextOrNull' : 'toText', asExact(scope, node));
}

/** For a taker that can tell an exact number from a double by itself. */
function asHeld(scope: Scope, node: ts.Node): Code {
  return isNumber(scope, node) ? asExact(scope, node) : (eachBranch(scope, node, asHeld) ?? asPlain(scope, node));
}

function libraryCode(scope: Scope, node: ts.CallExpression): Code | undefined {
  const call = libraryCallOf(scope, node);
  const conversions = { exact: intoExact, scalar: asText, double: asDouble, plain: asPlain };
  return call && libraryCallCode(scope, call, (argument, takes) => conversions[takes](scope, argument));
}

/** Converts the branches of `id ?? "none"` or `a ? b : c` apart, so that an exact one never passes through a double. */
function eachBranch(scope: Scope, node: ts.Node, convert: (scope: Scope, node: ts.Node) => Code): Code | undefined {
  if (!hasExactBranch(scope, node)) return undefined;
  const branch = (child: ts.Node) => convert(scope, child);
  if (ts.isParenthesizedExpression(node)) return ['(', ...branch(node.expression), ')'];
  if (ts.isConditionalExpression(node)) return conditional(scope, node, branch);
  return ts.isBinaryExpression(node) ? operator(node, branch) : undefined;
}

/** Where only truth or null matters. Zero is the number 0 in both forms, so nothing is converted. */
function asTruth(scope: Scope, node: ts.Node): Code {
  if (ts.isParenthesizedExpression(node)) return ['(', ...asTruth(scope, node.expression), ')'];
  if (ts.isBinaryExpression(node) && CHOICES.has(node.operatorToken.kind)) {
    return operator(node, (side) => asTruth(scope, side));
  }
  return kindOf(scope, node) === 'exact' ? asExact(scope, node) : rewritePlain(scope, node);
}

function rewritePlain(scope: Scope, node: ts.Node): Code {
  const reference = referenceOf(scope, node);
  if (reference) return referenceCode(reference);
  const name = scopeName(scope, node);
  if (name !== undefined) return wholeObject(scope, name);
  if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node) && node.kind !== SyntaxKind.NullKeyword)
    return [node.getText()];
  if (ts.isBinaryExpression(node)) return rewriteBinary(scope, node);
  if (ts.isShorthandPropertyAssignment(node)) return [`${node.name.text}: `, ...asPlain(scope, node.name)];
  if (isTransparent(node) && hidesNull(scope, node)) return runtimeCall('notNull', asPlain(scope, node.expression));
  return (
    (ts.isCallExpression(node) ? (libraryCode(scope, node) ?? numberToText(scope, node)) : undefined) ??
    routineReferenceCode(scope, node) ??
    declarationCode(scope, node, (value) => asExact(scope, value)) ??
    copy(node, (child) => childCode(scope, node, child))
  );
}

function childCode(scope: Scope, parent: ts.Node, child: ts.Node): Code {
  if (ts.isIdentifier(child) && 'name' in parent && parent.name === child) return [child.getText()];
  const initializer = exactInitializer(scope, parent);
  if (initializer) return child === initializer ? asExact(scope, child) : [child.getText()];
  if (
    ts.isTemplateSpan(parent) &&
    child === parent.expression &&
    !ts.isTaggedTemplateExpression(parent.parent.parent)
  ) {
    return asText(scope, child);
  }
  if (ts.isCallExpression(parent) && child !== parent.expression && scopeName(scope, parent.expression) === 'emit') {
    return emittedCode(scope, child, {
      held: (value) => asHeld(scope, value),
      plain: (other) => asPlain(scope, other),
    });
  }
  const isTest =
    (ts.isConditionalExpression(parent) && child === parent.condition) ||
    (ts.isIfStatement(parent) && child === parent.expression) ||
    (ts.isPrefixUnaryExpression(parent) && parent.operator === SyntaxKind.ExclamationToken);
  return isTest || isDiscarded(child) ? asTruth(scope, child) : asPlain(scope, child);
}

function rewriteBinary(scope: Scope, node: ts.BinaryExpression): Code {
  const { left, right, operatorToken } = node;
  const eitherIs = (test: (side: ts.Expression) => boolean) => test(left) || test(right);
  const bothAre = (test: (side: ts.Expression) => boolean) => test(left) && test(right);
  const areExact = bothAre((side) => isNumber(scope, side));
  const equality = EQUALITIES.get(operatorToken.kind);

  if (areExact && equality) return [...asExact(scope, left), ` ${equality} `, ...asExact(scope, right)];
  if (areExact && ORDERINGS.has(operatorToken.kind)) {
    return [...exactCall('compare', asExact(scope, left), asExact(scope, right)), ` ${operatorToken.getText()} 0`];
  }
  if (equality && ts.isTypeOfExpression(left) && isNumber(scope, left.expression) && isText(right, 'number')) {
    // Said of an exact number, this is a test for null, and must go on guarding what follows it.
    return ['(', ...asExact(scope, left.expression), equality === '===' ? ') != null' : ') == null'];
  }
  if (equality && eitherIs((side) => kindOf(scope, side) === 'absent')) {
    return operator(node, (side) => (isNumber(scope, side) ? asExact(scope, side) : rewritePlain(scope, side)));
  }
  if (equality && bothAre((side) => sortsOf(scope, side).has('Uint8Array'))) {
    return [equality === '===' ? '' : '!', ...runtimeCall('sameValue', asPlain(scope, left), asPlain(scope, right))];
  }
  const isSum = [SyntaxKind.PlusToken, SyntaxKind.PlusEqualsToken].includes(operatorToken.kind);
  if (isSum && sortsOf(scope, node).has('string')) {
    return operator(node, (side) => asText(scope, side));
  }
  const isFloating =
    equality !== undefined ||
    [ORDERINGS, ARITHMETIC, ASSIGNED_ARITHMETIC].some((kinds) => kinds.has(operatorToken.kind));
  return operator(node, (side) => (isFloating ? asDouble(scope, side) : asPlain(scope, side)));
}

function isText(node: ts.Node, text: string): boolean {
  return ts.isStringLiteralLike(node) && node.text === text;
}

/** `String(x)`, `x.toString()` and `x.toFixed(n)` keep every digit. */
function numberToText(scope: Scope, node: ts.CallExpression): Code | undefined {
  const { expression: callee, arguments: args } = node;
  const [first] = args;
  if (first && isGlobal(scope, callee, 'String')) {
    const isPresent = isNumber(scope, first) && !sortsOf(scope, first).has('null');
    return isPresent ? asText(scope, first) : ['String(', ...asText(scope, first), ')'];
  }
  if (!ts.isPropertyAccessExpression(callee) || !isNumber(scope, callee.expression)) return undefined;
  const method = callee.name.text;
  if (method !== 'toFixed' && (method !== 'toString' || first)) return undefined;
  const [number, rest] = [asExact(scope, callee.expression), args.map((argument) => asPlain(scope, argument))];
  if (callee.questionDotToken)
    return [...runtimeCall('exactMethods', number), `?.${method}(`, ...joined(rest, ', '), ')'];
  return exactCall(method === 'toFixed' ? method : 'toText', number, ...rest);
}

function signed(scope: Scope, { operator: sign, operand }: ts.PrefixUnaryExpression): Code {
  if (sign === SyntaxKind.PlusToken) return asExact(scope, operand);
  const value = ts.isNumericLiteral(operand) ? literalValue(operand) : undefined;
  return typeof value === 'number' ? [literal(0 - value)] : exactCall('negate', asExact(scope, operand));
}

function referenceCode({ owner, name, column }: Reference): Code {
  return column ? [{ scope: owner }, member('', name)] : [{ scope: `vars.${name}` }];
}

/** A row, `context` or `vars` used as a whole, as in `JSON.stringify(row)`. */
function wholeObject(scope: Scope, owner: string): Code {
  const columns = scope.rows.get(owner);
  if (columns === undefined && owner !== 'vars') return [{ scope: owner }];
  const members = columns
    ? columns.map((column) => ({ owner, name: column.name, column, isExact: isExact(typeOf(column)) }))
    : Array.from(scope.variables, ([name, kind]) => ({ owner, name, isExact: kind === 'exact' }));
  const toPlain = (code: Code) => (scope.locals ? runtimeCall('withAllDigits', code) : exactCall('toNumber', code));
  const properties = members.map((one): Code => {
    const key = one.name === '__proto__' ? `[${literal(one.name)}]` : propertyKey(one.name);
    return [`${key}: `, ...(one.isExact ? toPlain(referenceCode(one)) : referenceCode(one))];
  });
  return ['({ ', ...joined(properties, ', '), ' })'];
}

/** `x!` and casts only silence the compiler. The promise that they make is checked when the job runs. */
function hidesNull(scope: Scope, node: ts.Expression & { readonly expression: ts.Expression }): boolean {
  const after = sortsOf(scope, node);
  const allowsNull = after.has('null') || after.has('any');
  return sortsOf(scope, node.expression).has('null') && !allowsNull && !ts.isOptionalChain(node);
}

function conditional(scope: Scope, node: ts.ConditionalExpression, branch: (node: ts.Expression) => Code): Code {
  return [...asTruth(scope, node.condition), ' ? ', ...branch(node.whenTrue), ' : ', ...branch(node.whenFalse)];
}

function operator(node: ts.BinaryExpression, side: (node: ts.Expression) => Code): Code {
  return [...side(node.left), ` ${node.operatorToken.getText()} `, ...side(node.right)];
}
