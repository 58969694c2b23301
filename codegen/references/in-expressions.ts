// Finds what an expression reads by its syntax alone, so that one with type errors can be followed too.

import { ts } from 'ts-morph';
import { withReplacement, type Span } from '../../model/expression-help.ts';
import { IDENTIFIER } from '../../model/setting-schemas.ts';

/** A name that the expression does not declare itself: a row, `vars`, `context` or a global. */
export interface Mention {
  readonly owner: string;
  readonly span: Span;
  /** As in `{ orders }`, where it is a key as well. */
  readonly isShorthand: boolean;
  /** The names that the expression declares around it. */
  readonly locals: ReadonlySet<string>;
  /** What is read of it. The span has the dot or the brackets. */
  readonly member?: { readonly name: string; readonly span: Span; readonly isOptional: boolean };
}

const OPENING = '(';

export function mentionsIn(source: string): Mention[] {
  const found: Mention[] = [];
  function visit(node: ts.Node, outer: ReadonlySet<string>): void {
    const locals = ts.isFunctionLike(node) ? new Set([...outer, ...declaredIn(node)]) : outer;
    if (ts.isIdentifier(node) && isValueName(node) && !locals.has(node.text)) {
      const isShorthand = ts.isShorthandPropertyAssignment(node.parent);
      found.push({
        owner: node.text,
        span: spanOf(node.getStart(), node.end),
        isShorthand,
        locals,
        member: memberOf(node),
      });
    }
    node.forEachChild((child) => visit(child, locals));
  }
  try {
    visit(ts.createSourceFile('expression.ts', `${OPENING}${source}\n)`, ts.ScriptTarget.ES2023, true), new Set());
  } catch (error) {
    // The check refuses an expression that is nested this deeply.
    if (!(error instanceof RangeError)) throw error;
  }
  return found;
}

export interface ExpressionRenames {
  owner(name: string): string | undefined;
  member(owner: string, name: string): string | undefined;
}

/** Keeps every other character. A row is left alone where a local has its new name, and the check then points at it. */
export function renamedIn(source: string, renames: ExpressionRenames): string {
  const changes = mentionsIn(source).flatMap(({ owner, span, isShorthand, locals, member }) => {
    const row = renames.owner(owner);
    const name = member && renames.member(owner, member.name);
    return [
      ...(row === undefined || locals.has(row) ? [] : [{ span, text: isShorthand ? `${owner}: ${row}` : row }]),
      ...(member === undefined || name === undefined
        ? []
        : [{ span: member.span, text: access(name, member.isOptional) }]),
    ];
  });
  return changes
    .sort((a, b) => b.span[0] - a.span[0])
    .reduce((text, change) => withReplacement(text, change.span, change.text), source);
}

function access(name: string, isOptional: boolean): string {
  if (IDENTIFIER.test(name)) return `${isOptional ? '?.' : '.'}${name}`;
  return `${isOptional ? '?.' : ''}[${JSON.stringify(name)}]`;
}

function spanOf(start: number, end: number): Span {
  return [start - OPENING.length, end - OPENING.length];
}

function isValueName(node: ts.Identifier): boolean {
  const { parent } = node;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  const isOwnName = 'name' in parent && parent.name === node;
  const isTakenApart = ts.isBindingElement(parent) && parent.propertyName === node;
  return !isOwnName && !isTakenApart && !ts.isTypeReferenceNode(parent);
}

/** A function's own parameters and variables, whichever block they are in. */
function declaredIn(owner: ts.Node): string[] {
  const names: string[] = [];
  function visit(node: ts.Node): void {
    const declares =
      ts.isParameter(node) ||
      ts.isVariableDeclaration(node) ||
      ts.isBindingElement(node) ||
      ts.isFunctionDeclaration(node);
    if (declares && node.name && ts.isIdentifier(node.name)) names.push(node.name.text);
    if (!ts.isFunctionLike(node)) node.forEachChild(visit);
  }
  owner.forEachChild(visit);
  return names;
}

function memberOf(node: ts.Node): Mention['member'] {
  const { parent } = node;
  if (ts.isParenthesizedExpression(parent) || ts.isNonNullExpression(parent)) return memberOf(parent);
  if (!ts.isPropertyAccessExpression(parent) && !ts.isElementAccessExpression(parent)) return undefined;
  if (parent.expression !== node) return undefined;
  const key = ts.isPropertyAccessExpression(parent) ? parent.name : parent.argumentExpression;
  const isNamed =
    ts.isStringLiteralLike(key) ||
    ts.isNumericLiteral(key) ||
    (ts.isPropertyAccessExpression(parent) && ts.isIdentifier(key));
  if (!isNamed) return undefined;
  return { name: key.text, span: spanOf(node.end, parent.end), isOptional: parent.questionDotToken !== undefined };
}
