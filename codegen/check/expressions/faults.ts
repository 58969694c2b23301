// What can be wrong inside an expression, in a user's words. Our own rules go first, then the compiler's.

import { ts } from 'ts-morph';
import { namesOf } from '../../../model/column-types.ts';
import { listNames, suggest } from '../../../model/suggest.ts';
import { hopelessArgument, inPlaceOfTalend, uncalledFunction, wrongArgument } from './library/library-faults.ts';
import { dateAsText, isJoined, machineLocale } from './locale-faults.ts';
import { faultyRoutine, unknownExport } from './routines/routine-faults.ts';
import {
  firstBreach,
  isGlobal,
  isTransparent,
  nodesOf,
  referenceOf,
  scopeName,
  type Rule,
  type Scope,
} from './scope.ts';
import { asynchronous, strayReturn } from './statements/statement-faults.ts';
import type { SourceFault } from './syntax.ts';
import { sortsOf } from './value-sorts.ts';

const CANNOT_FIND_NAME = [2304, 2552, 2580, 2581, 2583, 2584, 2591, 2592];
const POSSIBLY_NULL = [2531, 2532, 2533, 18047, 18048, 18049];
const NOT_ARITHMETIC = [2362, 2363];
const WRONG_ARGUMENT = [2345, 2769];
const CHANGES_IN_PLACE = ['copyWithin', 'fill', 'reverse', 'set', 'sort'];

export function findFault(scope: Scope): SourceFault | undefined {
  const { offset, diagnostics } = scope.source;
  const nodes = nodesOf(scope);
  const byRules = (...rules: Rule[]): SourceFault | undefined => {
    const { node, message = '' } = firstBreach(scope, nodes, rules) ?? {};
    return node && { message, span: [node.getStart() - offset, node.getEnd() - offset] };
  };
  const [first] = diagnostics;
  return (
    byRules(unknownName, faultyRoutine, unknownExport, uncalledFunction, twoValues, assignment) ??
    (scope.locals && byRules(strayReturn, asynchronous)) ??
    (first && compilerFault(scope, first, nodes)) ??
    byRules(strayInText, changedBytes, machineLocale, dateAsText, hopelessArgument)
  );
}

function twoValues(scope: Scope, node: ts.Node): string | undefined {
  const isList = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.CommaToken;
  return isList && scope.source.roots.includes(node)
    ? 'It holds two values with a comma between. The decimal mark is a point.'
    : undefined;
}

function assignment(scope: Scope, node: ts.Node): string | undefined {
  let target = assignedBy(node);
  while (target && isTransparent(target)) target = target.expression;
  if (!target || !(referenceOf(scope, target) ?? scopeName(scope, target))) return undefined;
  return scope.locals
    ? `Code cannot change \`${target.getText()}\`. Use a variable, or emit a changed copy: \`emit({ ...row, qty: 1 })\`.`
    : `An expression cannot change \`${target.getText()}\`. To compare, write ===.`;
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
  const { offset, readable } = scope.source;
  const span = [start - offset, start - offset + length] as const;
  const text = scope.source.text.slice(...span);
  const node = nodes.find((one) => one.getStart() === start && one.getWidth() === length);

  const inLibraryCall = node && WRONG_ARGUMENT.includes(code) ? wrongArgument(scope, node) : undefined;
  if (inLibraryCall) return { message: inLibraryCall, span };
  const isNullArgument = node && WRONG_ARGUMENT.includes(code) && sortsOf(scope, node).has('null');
  if (node && (POSSIBLY_NULL.includes(code) || isNullArgument)) return { message: canBeNull(scope, node), span };
  if (node && NOT_ARITHMETIC.includes(code)) {
    return { message: `\`${text}\` is not a number. Convert it with Number(…).`, span };
  }
  if (CANNOT_FIND_NAME.includes(code)) {
    const holder = [...scope.rows].find(([row, columns]) => readable.includes(row) && namesOf(columns).includes(text));
    const own = (node && inPlaceOfTalend(node.parent.getText())) ?? (text === 'console' && scope.locals && 'print');
    const routines = scope.routines.files.flatMap(({ name, isGlobal: isNamed }) => (isNamed ? name : []));
    const known = own ? `Use \`${own}\`.` : `It can read ${listNames([...readable, ...routines])}.`;
    const advice = holder ? `Did you mean \`${holder[0]}.${text}\`?` : known;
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
  const { parent } = node;
  const isAppended = ts.isBinaryExpression(parent) && parent.operatorToken.getText() === '+=' && parent.right === node;
  if (!isJoined(node) && !(isAppended && scope.locals)) return undefined;
  if (sortsOf(scope, node).has('null')) return canBeNull(scope, node);
  const text = node.getText();
  if (scope.rows.has(scopeName(scope, node) ?? '')) return `\`${text}\` is a whole row. Name one of its columns.`;
  const isFunction = scope.checker.getTypeAtLocation(node).getCallSignatures().length > 0;
  return isFunction ? `\`${text}\` is a function. To call it, write \`${text}()\`.` : undefined;
}
