// Finds what an expression may keep from one row to the next. It follows names into routines, and errs towards too much.

import { ts } from 'ts-morph';
import { libraryCallOf } from '../library/calls.ts';
import { nodesOfRoutine } from '../routines/routine-code.ts';
import { routineOfNode, routineReferenceOf, sourceOfRoutine } from '../routines/routine-references.ts';
import { descendants, isGlobal, symbolOf, type Scope } from '../scope.ts';
import { isInLanguage, isWrittenThrough, mayChange } from './changes.ts';

/** It stands for every counter, since its name is known only when the job runs. */
export const ANY_COUNTER = 'a counter';
export const COUNTER = 'the counter';

const UNSEEN_CODE = ['globalThis', 'eval', 'Function'];

const usesByChecker = new WeakMap<ts.TypeChecker, ReadonlyMap<ts.Node, readonly ts.Identifier[]>>();

/** Each as a phrase that is the same for the same state, such as "`seen` of `routines/keys.ts`". */
export function findState(scope: Scope): string[] {
  const found = new Set<string>();
  const reached = new Set(scope.source.roots);

  function meet(declaration: ts.Declaration, use?: ts.Identifier): void {
    const routine = routineOfNode(scope, declaration);
    if (routine === undefined || !livesInModule(declaration) || isMarkedStateless(declaration)) return;
    reached.add(ts.findAncestor(declaration, ts.isVariableDeclaration) ?? declaration);
    const uses = [...(use ? [use] : []), ...usesInRoutines(scope, declaration)];
    if (hasStaticFields(declaration) || uses.some((one) => mayChange(scope, declaration, one))) {
      found.add(`\`${ts.getNameOfDeclaration(declaration)?.getText() ?? ''}\` of \`${routine.file}\``);
    }
  }

  for (const root of reached) {
    for (const node of descendants(root)) {
      const outside = counterOf(scope, node) ?? globalStateOf(scope, node);
      if (outside !== undefined) found.add(outside);
      if (!ts.isIdentifier(node) || scope.routines.files.length === 0) continue;
      for (const declaration of declarationsOf(scope, node)) meet(declaration, node);
      const { routine, member } = routineReferenceOf(scope, node) ?? {};
      const isTakenWhole = routine && member === undefined && !ts.isPropertyAccessExpression(node.parent);
      if (isTakenWhole) for (const declaration of exportsOf(scope, sourceOfRoutine(scope, routine))) meet(declaration);
    }
  }
  return [...found];
}

function counterOf(scope: Scope, node: ts.Node): string | undefined {
  const call = libraryCallOf(scope, node);
  if (!call?.declared.keepsState) return undefined;
  const [name] = call.node.arguments;
  return name && ts.isStringLiteralLike(name) ? `${COUNTER} \`${name.text}\`` : ANY_COUNTER;
}

function globalStateOf(scope: Scope, node: ts.Node): string | undefined {
  if (!ts.isIdentifier(node) || ts.isTypeReferenceNode(node.parent)) return undefined;
  if (ts.isPropertyAccessExpression(node.parent) && node.parent.name === node) return undefined;
  const isUnseen = UNSEEN_CODE.some((name) => isGlobal(scope, node, name));
  return isUnseen || (isWrittenThrough(node) && isInLanguage(symbolOf(scope, node))) ? `\`${node.text}\`` : undefined;
}

function declarationsOf(scope: Scope, node: ts.Identifier): readonly ts.Declaration[] {
  const symbol = symbolOf(scope, node);
  const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? scope.checker.getAliasedSymbol(symbol) : symbol;
  return target?.declarations ?? [];
}

function exportsOf({ checker }: Scope, source: ts.SourceFile): ts.Declaration[] {
  const module = checker.getSymbolAtLocation(source);
  return module ? checker.getExportsOfModule(module).flatMap(({ declarations = [] }) => declarations) : [];
}

function livesInModule(declaration: ts.Declaration): boolean {
  const kinds = [ts.isVariableDeclaration, ts.isBindingElement, ts.isFunctionDeclaration, ts.isClassDeclaration];
  return kinds.some((is) => is(declaration)) && !ts.findAncestor(declaration.parent, ts.isFunctionLike);
}

function isMarkedStateless(declaration: ts.Declaration): boolean {
  return ts.getJSDocTags(declaration).some(({ tagName }) => tagName.text === 'stateless');
}

/** Its methods can reach those through `this`. */
function hasStaticFields(declaration: ts.Declaration): boolean {
  const isStatic = (member: ts.ClassElement) => ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static;
  return ts.isClassDeclaration(declaration) && declaration.members.filter(ts.isPropertyDeclaration).some(isStatic);
}

/** A function that only reads a variable depends on the rows before, if any other function changes it. */
function usesInRoutines(scope: Scope, declaration: ts.Declaration): readonly ts.Identifier[] {
  const known = usesByChecker.get(scope.checker);
  if (known) return known.get(declaration) ?? [];
  const uses = new Map<ts.Node, ts.Identifier[]>();
  for (const node of scope.routines.files
    .flatMap((routine) => nodesOfRoutine(scope, routine))
    .filter(ts.isIdentifier)) {
    for (const declared of declarationsOf(scope, node).filter(livesInModule)) {
      uses.set(declared, [...(uses.get(declared) ?? []), node]);
    }
  }
  usesByChecker.set(scope.checker, uses);
  return uses.get(declaration) ?? [];
}
