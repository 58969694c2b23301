// What can be wrong inside an expression, in a user's words. Our own rules go first, then the compiler's.

import { ts } from 'ts-morph';
import { namesOf } from '../../../model/column-types.ts';
import { listNames, suggest } from '../../../model/suggest.ts';
import { isTransparent } from './number-kinds.ts';
import { descendants, isGlobal, referenceOf, scopeName, type Scope } from './scope.ts';
import type { SourceFault } from './syntax.ts';
import { sortsOf } from './value-sorts.ts';

type Rule = (scope: Scope, node: ts.Node) => string | undefined;

const CANNOT_FIND_NAME = [2304, 2552, 2580, 2581, 2583, 2584, 2591, 2592];
const POSSIBLY_NULL = [2531, 2532, 2533, 18047, 18048, 18049];
const NOT_ARITHMETIC = [2362, 2363];
const WRONG_ARGUMENT = [2345, 2769];
const CHANGES_IN_PLACE = ['copyWithin', 'fill', 'reverse', 'set', 'sort'];

export function findFault(scope: Scope): SourceFault | undefined {
  const { root, offset, diagnostics } = scope.source;
  const nodes = descendants(root);
  const byRule = (rule: Rule): SourceFault | undefined => {
    for (const node of nodes) {
      const message = rule(scope, node);
      if (message !== undefined) return { message, span: [node.getStart() - offset, node.getEnd() - offset] };
    }
    return undefined;
  };
  const [first] = diagnostics;
  return (
    byRule(unknownName) ??
    byRule(twoValues) ??
    byRule(assignment) ??
    (first && compilerFault(scope, first, nodes)) ??
    byRule(strayInText) ??
    byRule(changedBytes) ??
    byRule(machineLocale) ??
    byRule(dateAsText)
  );
}

function twoValues(scope: Scope, node: ts.Node): string | undefined {
  const isList = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.CommaToken;
  return isList && node === scope.source.root
    ? 'It holds two values with a comma between. The decimal mark is a point.'
    : undefined;
}

function assignment(scope: Scope, node: ts.Node): string | undefined {
  let target = assignedBy(node);
  while (target && isTransparent(target)) target = target.expression;
  return target && (referenceOf(scope, target) ?? scopeName(scope, target))
    ? `An expression cannot change \`${target.getText()}\`. To compare, write ===.`
    : undefined;
}

/** Bytes are the one value that can be changed in place, and other outputs and links share them. */
function changedBytes(scope: Scope, node: ts.Node): string | undefined {
  if (!ts.isPropertyAccessExpression(node) || !CHANGES_IN_PLACE.includes(node.name.text)) return undefined;
  const isShared = referenceOf(scope, node.expression) && sortsOf(scope, node.expression).has('Uint8Array');
  return isShared
    ? `\`${node.name.text}\` would change \`${node.expression.getText()}\`. Copy it first with .slice().`
    : undefined;
}

function assignedBy(node: ts.Node): ts.Node | undefined {
  const { FirstAssignment, LastAssignment, PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;
  if (ts.isBinaryExpression(node)) {
    const { kind } = node.operatorToken;
    return kind >= FirstAssignment && kind <= LastAssignment ? node.left : undefined;
  }
  const isUnary = ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node);
  return isUnary && [PlusPlusToken, MinusMinusToken].includes(node.operator) ? node.operand : undefined;
}

function unknownName(scope: Scope, node: ts.Node): string | undefined {
  if (isGlobal(scope, node, 'arguments') || (ts.isIdentifier(node) && node.text.startsWith('__expression'))) {
    return `\`${node.getText()}\` is not known here.`;
  }
  const reference = referenceOf(scope, node);
  if (reference === undefined || reference.column) return undefined;
  const { owner, name } = reference;
  const columns = scope.rows.get(owner);
  if (columns)
    return `\`${owner}\` has no ${owner === 'context' ? 'variable' : 'column'} \`${name}\`.${suggest(name, namesOf(columns))}`;
  if (scope.variables.has(name)) return undefined;
  return `No variable \`${name}\` is defined above.${suggest(name, [...scope.variables.keys()])}`;
}

function compilerFault(scope: Scope, found: ts.Diagnostic, nodes: readonly ts.Node[]): SourceFault {
  const { start = 0, length = 0, code } = found;
  const { offset, request, owner } = scope.source;
  const span = [start - offset, start - offset + length] as const;
  const text = request.source.slice(...span);
  const node = nodes.find((one) => one.getStart() === start && one.getWidth() === length);

  const isNullArgument = node && WRONG_ARGUMENT.includes(code) && sortsOf(scope, node).has('null');
  if (node && (POSSIBLY_NULL.includes(code) || isNullArgument)) return { message: canBeNull(scope, node), span };
  if (node && NOT_ARITHMETIC.includes(code)) {
    return { message: `\`${text}\` is not a number. Convert it with Number(…).`, span };
  }
  if (CANNOT_FIND_NAME.includes(code)) {
    const holder = [...scope.rows].find(([, columns]) => namesOf(columns).includes(text));
    const readable = listNames(owner.parameters.map(({ name }) => name.getText()));
    const advice = holder ? `Did you mean \`${holder[0]}.${text}\`?` : `It can read ${readable}.`;
    return { message: `\`${text}\` is not known here. ${advice}`, span };
  }
  const message = ts.flattenDiagnosticMessageText(found.messageText, ' ').replace(/\s+/g, ' ');
  return { message: message.replace(/'Row\d+'/g, "'row'"), span };
}

export function canBeNull(scope: Scope, node: ts.Node): string {
  return `\`${operandText(node)}\` can be null. Use \`${withFallback(scope, node)}\`, or test for null first.`;
}

export function withFallback(scope: Scope, node: ts.Node): string {
  const sorts = sortsOf(scope, node);
  return `(${operandText(node)} ?? ${sorts.has('number') ? '0' : sorts.has('boolean') ? 'false' : '""'})`;
}

function operandText(node: ts.Node): string {
  return ts.isBinaryExpression(node) || ts.isConditionalExpression(node) ? `(${node.getText()})` : node.getText();
}

/** TypeScript allows these, and writes "null", "[object Object]" or a function's source into the text. */
function strayInText(scope: Scope, node: ts.Node): string | undefined {
  if (!isJoined(node)) return undefined;
  if (sortsOf(scope, node).has('null')) return canBeNull(scope, node);
  const text = node.getText();
  if (scope.rows.has(scopeName(scope, node) ?? '')) return `\`${text}\` is a whole row. Name one of its columns.`;
  const isFunction = scope.checker.getTypeAtLocation(node).getCallSignatures().length > 0;
  return isFunction ? `\`${text}\` is a function. To call it, write \`${text}()\`.` : undefined;
}

function machineLocale(scope: Scope, node: ts.Node): string | undefined {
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
function dateAsText(scope: Scope, node: ts.Node): string | undefined {
  const { parent } = node;
  const becomesText =
    isJoined(node) ||
    (ts.isPropertyAccessExpression(parent) && /^to(Time)?String$/.test(parent.name.text)) ||
    (ts.isCallExpression(parent) && isGlobal(scope, parent.expression, 'String'));
  return becomesText && scope.checker.getTypeAtLocation(node).getSymbol()?.name === 'Date'
    ? "The text of a Date would depend on the machine's locale. Use toISOString()."
    : undefined;
}

function isJoined(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isTemplateSpan(parent)) return parent.expression === node;
  return (
    ts.isBinaryExpression(parent) &&
    parent.operatorToken.kind === ts.SyntaxKind.PlusToken &&
    node !== parent.operatorToken
  );
}
