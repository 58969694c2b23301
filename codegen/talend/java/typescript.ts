// Puts TypeScript together from the code of parts, with no more parentheses than it needs.

import { ts } from 'ts-morph';
import { literal } from '../../../components-lib/code.ts';

/** From the loosest to the tightest. Java's operators bind in the same order. */
const LEVELS = [
  ['?'],
  ['??'],
  ['||'],
  ['&&'],
  ['|'],
  ['^'],
  ['&'],
  ['===', '!==', '==', '!='],
  ['<', '>', '<=', '>='],
  ['<<', '>>', '>>>'],
  ['+', '-'],
  ['*', '/', '%'],
  ['prefix'],
  ['.'],
];

export const levelOf = (operator: string) => LEVELS.findIndex((level) => level.includes(operator));

function treeOf(code: string): ts.Node {
  const file = ts.createSourceFile('code.ts', code, ts.ScriptTarget.ES2023, true);
  const [statement] = file.statements;
  return statement && ts.isExpressionStatement(statement) ? statement.expression : file;
}

function operatorOf(code: string): string {
  if (/^[\w.]+$/.test(code)) return '.';
  const tree = treeOf(code);
  if (ts.isBinaryExpression(tree)) return tree.operatorToken.getText();
  return ts.isConditionalExpression(tree) ? '?' : ts.isPrefixUnaryExpression(tree) ? 'prefix' : '.';
}

function atLevel(code: string, level: number): string {
  return levelOf(operatorOf(code)) < level ? `(${code})` : code;
}

/** As it must be before a dot or a `!`. */
export function tight(code: string): string {
  return /^\d+$/.test(code) ? `(${code})` : atLevel(code, levelOf('.'));
}

export function prefixed(operator: string, code: string): string {
  return operator + atLevel(code, levelOf('.'));
}

export function binary(left: string, operator: string, right: string): string {
  const level = operator === '??' ? levelOf('|') : levelOf(operator);
  return `${atLevel(left, level)} ${operator} ${atLevel(right, level + 1)}`;
}

export function conditional(test: string, yes: string, no: string): string {
  if (isReference(no) && test === `${no} === null` && yes !== 'null') return binary(no, '??', yes);
  if (isReference(yes) && test === `${yes} !== null` && no !== 'null') return binary(yes, '??', no);
  return `${atLevel(test, 1)} ? ${atLevel(yes, 1)} : ${no}`;
}

export function negated(code: string): string {
  const tree = treeOf(code);
  const opposite = { '===': '!==', '!==': '===' }[operatorOf(code)];
  if (opposite && ts.isBinaryExpression(tree)) return `${tree.left.getText()} ${opposite} ${tree.right.getText()}`;
  return prefixed('!', code);
}

/** The arguments, if the code is one call of this function. */
export function argumentsOf(code: string, callee: string): string[] | undefined {
  const tree = code.startsWith(`${callee}(`) ? treeOf(code) : undefined;
  const isCall = tree && ts.isCallExpression(tree) && tree.expression.getText() === callee;
  return isCall ? tree.arguments.map((argument) => argument.getText()) : undefined;
}

/** The object, if the code is one call of this method. */
export function receiverOf(code: string, method: string): string | undefined {
  const tree = treeOf(code);
  const callee = ts.isCallExpression(tree) ? tree.expression : tree;
  const isCall = callee !== tree && ts.isPropertyAccessExpression(callee) && callee.name.text === method;
  return isCall && !callee.questionDotToken ? callee.expression.getText() : undefined;
}

/** A variable or a column, whose type TypeScript narrows. */
export function isReference(code: string): boolean {
  return /^[\p{ID_Start}_$][\p{ID_Continue}$]*(\.[\p{ID_Continue}$]+|\["[^"\\]*"\])?$/u.test(code);
}

/** What is sure where a condition has this outcome: `a` for a reference that is not null, and `a === 1`. */
export function guardedBy(condition: string, outcome: boolean): string[] {
  const guards = (node: ts.Node, holds: boolean): string[] => {
    if (ts.isParenthesizedExpression(node)) return guards(node.expression, holds);
    if (ts.isPrefixUnaryExpression(node)) return guards(node.operand, !holds);
    if (!ts.isBinaryExpression(node)) return [];
    const operator = node.operatorToken.getText();
    if (operator === (holds ? '&&' : '||')) return [...guards(node.left, holds), ...guards(node.right, holds)];
    const reference = node.left.getText().replace(/!$/, '');
    if (operator === (holds ? '===' : '!==') && /^(-?\d{1,15}|"[^"\\]*")$/.test(node.right.getText())) {
      return isReference(reference) ? [`${reference} === ${node.right.getText()}`] : [];
    }
    const isTest = operator === (holds ? '!==' : '===') && node.right.getText() === 'null';
    return isTest ? [node.left.getText()].filter(isReference) : [];
  };
  return guards(treeOf(condition), outcome);
}

/** Whether the code of a Java double surely is one here too. A literal is exact, and so is a variable that holds one. */
export function isFloating(code: string): boolean {
  const floats = (node: ts.Node): boolean => {
    if (ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node)) return floats(node.expression);
    if (ts.isPrefixUnaryExpression(node)) return floats(node.operand);
    if (ts.isConditionalExpression(node)) return floats(node.whenTrue) || floats(node.whenFalse);
    if (ts.isBinaryExpression(node)) return floats(node.left) || floats(node.right);
    if (ts.isCallExpression(node)) return true;
    const isMember = ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
    return isMember && node.expression.getText() !== 'vars';
  };
  return floats(treeOf(code));
}

/** Joins text, and the code of values that are not null. */
export function template(parts: readonly (string | { readonly code: string })[]): string {
  const inside = parts.map((part) => {
    if (typeof part === 'string') {
      const escaped = literal(part).slice(1, -1);
      return escaped.replace(/\\.|`|\$(?=\{|$)/g, (mark) => (mark === '\\"' ? '"' : mark.padStart(2, '\\')));
    }
    const isTemplate = part.code.startsWith('`') && ts.isTemplateLiteral(treeOf(part.code));
    return isTemplate ? part.code.slice(1, -1) : `\${${part.code}}`;
  });
  return `\`${inside.join('')}\``;
}
