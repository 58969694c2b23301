import { ts } from 'ts-morph';
import { namespaceOf } from './library/calls.ts';
import { nodesOfRoutine, usedRoutines } from './routines/routine-code.ts';
import type { RoutineFile } from './routines/routine-files.ts';
import { routineReferenceOf } from './routines/routine-references.ts';
import { nodesOf, scopeName, type Scope } from './scope.ts';

const ofRoutines = new WeakMap<RoutineFile, readonly string[]>();

/** The globals that a source and its routines use, and the names that they declare. */
export function ownNames(scope: Scope): string[] {
  const nodes = nodesOf(scope);
  const inRoutines = [...usedRoutines(scope, nodes)].flatMap((routine) => {
    const names = ofRoutines.get(routine) ?? namesIn(scope, nodesOfRoutine(scope, routine));
    ofRoutines.set(routine, names);
    return names;
  });
  return [...namesIn(scope, nodes), ...inRoutines];
}

function namesIn(scope: Scope, nodes: readonly ts.Node[]): string[] {
  const isProperty = (node: ts.Node) => ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
  const isReplaced = (node: ts.Node) =>
    scopeName(scope, node) ?? namespaceOf(scope, node) ?? routineReferenceOf(scope, node);
  const own = nodes.filter(ts.isIdentifier).filter((node) => !isProperty(node) && !isReplaced(node));
  return [...new Set(own.map(({ text }) => text))];
}
