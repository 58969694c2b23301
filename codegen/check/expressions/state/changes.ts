// Whether one use of a routine's variable may change what it holds. Only what is plainly a reading does not.

import { ts } from 'ts-morph';
import { LANGUAGE_FILE } from '../language.ts';
import { libraryCallOf } from '../library/calls.ts';
import { isAssigned, isTransparent, symbolOf, type Scope } from '../scope.ts';

const READING_METHOD =
  /^(get\w*|has|at|includes|(lastI|i)ndexOf|find\w*|some|every|map|flatMap|filter|reduce\w*|forEach|slice|concat|join|keys|values|entries|to[A-Z]\w*|format\w*|compare)$/;
/** Of the language's own, those that leave their arguments as they are. */
const READS_ARGUMENTS = /^(keys|values|entries|hasOwn|stringify|from|concat|replace(All)?|match(All)?|split|search)$/;

const { StringLike, NumberLike, BooleanLike, BigIntLike, Null, VoidLike, Never } = ts.TypeFlags;
const PRIMITIVE = StringLike | NumberLike | BooleanLike | BigIntLike | Null | VoidLike | Never;

const isAccess = (node: ts.Node) => ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);

export function isInLanguage(symbol: ts.Symbol | undefined): boolean {
  return symbol?.declarations?.some((one) => one.getSourceFile().fileName === LANGUAGE_FILE) === true;
}

/** The next longer of `a`, `a.b`, `a.b[c]` and so on. */
function longer(node: ts.Node): ts.Node | undefined {
  const { parent } = node;
  return (isAccess(parent) || isTransparent(parent)) && parent.expression === node ? parent : undefined;
}

export function isWrittenThrough(node: ts.Node): boolean {
  const next = longer(node);
  return next ? isWrittenThrough(next) : isAssigned(node) || ts.isDeleteExpression(node.parent);
}

export function mayChange(scope: Scope, declaration: ts.Declaration, use: ts.Identifier): boolean {
  const { parent } = use;
  if (ts.getNameOfDeclaration(declaration) === use || ts.findAncestor(use, ts.isTypeQueryNode)) return false;
  const node = ts.isPropertyAccessExpression(parent) && parent.name === use ? parent : use;
  const runsOnce = node.getSourceFile() === declaration.getSourceFile() && isSetUp(node);
  if (isWrittenThrough(node)) return !runsOnce;
  // The body of a function is followed, and so judged by itself.
  return !isFunction(declaration) && !runsOnce && isLetLoose(scope, declaration, node);
}

/** A statement of the module's top level that fills a table, as `rates.set("de", 19)` does. */
function isSetUp(node: ts.Node): boolean {
  if (ts.findAncestor(node, (one) => ts.isFunctionLike(one) || ts.isClassLike(one))) return false;
  return ts.findAncestor(node, ts.isExpressionStatement)?.getStart() === node.getStart();
}

function isFunction(declaration: ts.Declaration): boolean {
  if (!ts.isVariableDeclaration(declaration)) return !ts.isBindingElement(declaration);
  const { initializer, parent } = declaration;
  const isLiteral = initializer && (ts.isArrowFunction(initializer) || ts.isFunctionExpression(initializer));
  return isLiteral === true && (parent.flags & ts.NodeFlags.Const) !== 0;
}

/** Whether the object that the node gives may reach code that is not seen here. */
function isLetLoose(scope: Scope, declaration: ts.Declaration, node: ts.Node): boolean {
  const type = scope.checker.getNonNullableType(scope.checker.getTypeAtLocation(node));
  if (isPrimitive(type)) return false;
  if (flagsOf(declaration)?.includes('y')) return true;
  if (type.getProperties().some((one) => one.flags & ts.SymbolFlags.Accessor && !isInLanguage(one))) return true;
  const next = longer(node);
  if (next === undefined) return !isOnlyRead(scope, node) || !holdsOnlyValues(scope, type);
  const call = next.parent;
  const isCalled = ts.isPropertyAccessExpression(next) && ts.isCallExpression(call) && call.expression === next;
  if (!isCalled) return isLetLoose(scope, declaration, next);

  const method = next.name.text;
  if (!ts.isIdentifier(next.name) || !isInLanguage(symbolOf(scope, next.name))) return true;
  if (method === 'test' || method === 'exec') return /[gy]/.test(flagsOf(declaration) ?? 'g');
  if (method === 'get' || method === 'at') return isWrittenThrough(call) || isLetLoose(scope, declaration, call);
  return !['has', 'includes'].includes(method) && !(READING_METHOD.test(method) && holdsOnlyValues(scope, type));
}

/** Of a regular expression that is written out. With `g` or `y`, one goes on from its last match. */
function flagsOf(declaration: ts.Declaration): string | undefined {
  const initializer = ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  return initializer && ts.isRegularExpressionLiteral(initializer) ? initializer.text.split('/').at(-1) : undefined;
}

function isOnlyRead(scope: Scope, node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return true;
  if (ts.isSpreadElement(parent) || ts.isSpreadAssignment(parent)) return true;
  if (ts.isBinaryExpression(parent)) return /^(in|[=!]==?)$/.test(parent.operatorToken.getText());
  if (!ts.isCallExpression(parent) || parent.expression === node) return false;
  const callee = ts.isPropertyAccessExpression(parent.expression) ? parent.expression.name : undefined;
  const isReader =
    callee && READS_ARGUMENTS.test(callee.text) && isInLanguage(scope.checker.getSymbolAtLocation(callee));
  return isReader === true || libraryCallOf(scope, parent) !== undefined;
}

function isPrimitive(type: ts.Type): boolean {
  return type.isUnion() ? type.types.every(isPrimitive) : (type.flags & PRIMITIVE) !== 0;
}

/** A list, map, set or record of primitives, or an object of the language that holds nothing. */
function holdsOnlyValues({ checker }: Scope, type: ts.Type): boolean {
  if (type.flags & ts.TypeFlags.Any || type.getCallSignatures().length > 0) return false;
  const indexed = checker.getIndexInfosOfType(type).map((info) => info.type);
  if (checker.isArrayLikeType(type)) return indexed.every(isPrimitive);
  const symbol = type.getSymbol();
  if (symbol && symbol.flags & ts.SymbolFlags.Interface && isInLanguage(symbol)) {
    const isCollection = /^(Readonly)?(Map|Set)$/.test(symbol.name) && isReference(type);
    return isCollection
      ? checker.getTypeArguments(type).every(isPrimitive)
      : /^(RegExp|Date|Collator|\w+Format)$/.test(symbol.name);
  }
  return [...indexed, ...type.getProperties().map((one) => checker.getTypeOfSymbol(one))].every(isPrimitive);
}

function isReference(type: ts.Type): type is ts.TypeReference {
  return 'target' in type;
}
