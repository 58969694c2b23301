// Finds the variables of a node's code that hold exact numbers: those to which nothing else is ever assigned.

import { ts } from 'ts-morph';
import { isExact, typeOf } from '../../../../model/values/column.ts';
import { ASSIGNED_ARITHMETIC, isNumber, isStep, kindOf, PLAIN_ASSIGNMENTS, type NumberKind } from '../number-kinds.ts';
import { declarationOf, isAssigned, rowPatternOf, type Scope } from '../scope.ts';

/** A value, a `++` or `--`, or something that is not followed, such as a loop's or a pattern's. */
type Write = ts.Expression | 'step' | 'unknown';

const NUMBER_TYPE = /^(number|null|undefined|[\s|])+$/;

/** A variable may be made of others, and of itself. So all count as exact, until an assignment shows otherwise. */
export function exactLocals(scope: Scope, nodes: readonly ts.Node[]): Map<ts.Node, NumberKind> {
  const writes = writesOf(scope, nodes);
  const locals = new Map<ts.Node, NumberKind>(exactColumnsTaken(scope, nodes).map((element) => [element, 'exact']));
  for (const [variable, own] of writes) locals.set(variable, own.every(isCounting) ? 'literal' : 'exact');

  for (;;) {
    const trial: Scope = { ...scope, locals, kinds: new Map() };
    const isDouble = (write: Write) => write === 'unknown' || (write !== 'step' && kindOf(trial, write) === 'plain');
    const isNumeric = (write: Write) => typeof write !== 'string' && isNumber(trial, write);
    const others = [...writes].filter(
      ([variable, own]) => locals.has(variable) && (own.some(isDouble) || !own.some(isNumeric)),
    );
    if (others.length === 0) return locals;
    for (const [variable] of others) locals.delete(variable);
  }
}

/** A counter stays a small whole number, which is the same as a double and as an exact number. */
function isCounting(write: Write): boolean {
  if (typeof write === 'string') return write === 'step';
  const { parent } = write;
  const isSet = !ts.isBinaryExpression(parent) || PLAIN_ASSIGNMENTS.has(parent.operatorToken.kind);
  return isSet && /^-?\d{1,12}$/.test(write.getText());
}

function writesOf(scope: Scope, nodes: readonly ts.Node[]): Map<ts.Node, Write[]> {
  const variables = nodes.filter(ts.isVariableDeclaration).filter(({ name, type, parent }) => {
    const isFilledByLoop = ts.isForOfStatement(parent.parent) || ts.isForInStatement(parent.parent);
    const isConstant = (parent.flags & ts.NodeFlags.Const) !== 0;
    const isTyped = type ? NUMBER_TYPE.test(type.getText()) : !isConstant;
    return ts.isIdentifier(name) && ts.isVariableDeclarationList(parent) && !isFilledByLoop && isTyped;
  });
  const writes = new Map<ts.Node, Write[]>(variables.map((one) => [one, one.initializer ? [one.initializer] : []]));
  for (const node of nodes.filter(ts.isIdentifier)) {
    const isDeclared = ts.isVariableDeclaration(node.parent) || ts.isBindingElement(node.parent);
    const declaration =
      isAssigned(node) || (isDeclared && node.parent.name === node) ? declarationOf(scope, node) : undefined;
    if (declaration === undefined || declaration === node.parent) continue;
    writes.get(declaration)?.push(writeAt(node));
    // A `var` can be declared twice.
    writes.get(node.parent)?.push('unknown');
  }
  return writes;
}

function writeAt({ parent }: ts.Identifier): Write {
  if (isStep(parent)) return 'step';
  if (!ts.isBinaryExpression(parent)) return 'unknown';
  const { kind } = parent.operatorToken;
  return (PLAIN_ASSIGNMENTS.has(kind) || ASSIGNED_ARITHMETIC.has(kind)) && !isAssigned(parent)
    ? parent.right
    : 'unknown';
}

/** As in `const { price, qty } = row`. */
function exactColumnsTaken(scope: Scope, nodes: readonly ts.Node[]): ts.BindingElement[] {
  return nodes.flatMap((node) => {
    const { owner = '', pattern } = rowPatternOf(scope, node) ?? {};
    const exact = (scope.rows.get(owner) ?? []).filter((column) => isExact(typeOf(column))).map(({ name }) => name);
    const isTaken = ({ name, propertyName }: ts.BindingElement) => {
      const key = propertyName ?? name;
      return 'text' in key && exact.includes(key.text);
    };
    return pattern?.elements.filter(isTaken) ?? [];
  });
}
