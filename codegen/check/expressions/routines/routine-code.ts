// A routine's text for the generated file. It stays as it was written, but for imported names and calls of the library.

import { ts } from 'ts-morph';
import type { CodePart, Routine } from '../../../../components-lib/expression.ts';
import { copy, copyRange, exactCall, type Code } from '../code-parts.ts';
import { libraryCallCode, libraryCallOf } from '../library/calls.ts';
import { givesExact } from '../library/library-function.ts';
import { descendants, type Scope } from '../scope.ts';
import type { RoutineFile } from './routine-files.ts';
import { routineReferenceOf, sourceOfRoutine } from './routine-references.ts';

const written = new WeakMap<RoutineFile, Routine>();
const mentions = new WeakMap<RoutineFile, readonly RoutineFile[]>();

const isLeftOut = (node: ts.Node) => ts.isImportDeclaration(node) || ts.isExportDeclaration(node);

/** The nodes of a routine that reach the generated file. */
export function nodesOfRoutine(scope: Scope, routine: RoutineFile): ts.Node[] {
  return sourceOfRoutine(scope, routine).statements.flatMap((one) => (isLeftOut(one) ? [] : descendants(one)));
}

/** Those that the nodes name, and all that these use in turn. */
export function usedRoutines(scope: Scope, nodes: readonly ts.Node[]): Set<RoutineFile> {
  const namedBy = (some: readonly ts.Node[]) => some.flatMap((node) => routineReferenceOf(scope, node)?.routine ?? []);
  const used = new Set(namedBy(nodes));
  for (const routine of used) {
    const others = mentions.get(routine) ?? [...new Set(namedBy(nodesOfRoutine(scope, routine)))];
    mentions.set(routine, others);
    for (const other of others) used.add(other);
  }
  return used;
}

/** For a name that stands for a routine, or was imported from one. */
export function routineReferenceCode(scope: Scope, node: ts.Node): Code | undefined {
  const { routine, member } = routineReferenceOf(scope, node) ?? {};
  return routine && [{ routine: writtenRoutine(scope, routine) }, member === undefined ? '' : `.${member}`];
}

function writtenRoutine(scope: Scope, routine: RoutineFile): Routine {
  const known = written.get(routine);
  if (known) return known;
  // It is known before it is filled, since routines may use each other.
  const code: CodePart[] = [];
  const result = { name: routine.name, file: routine.file, code };
  written.set(routine, result);
  const source = sourceOfRoutine(scope, routine);
  const rewrite = (statement: ts.Node) => (isLeftOut(statement) ? [] : rewritten(scope, statement));
  for (const part of copyRange(source, [0, source.end], source.statements, rewrite)) code.push(part);
  return result;
}

/** Its numbers are doubles, so they are converted on their way into the library and out of it. */
function rewritten(scope: Scope, node: ts.Node): Code {
  const inner = (child: ts.Node) => rewritten(scope, child);
  const call = libraryCallOf(scope, node);
  if (call) {
    const isGiven = (argument: ts.Node) => argument.getText() !== 'undefined';
    const code = libraryCallCode(scope, call, (argument, takes) =>
      takes === 'exact' && isGiven(argument) ? exactCall('fromDouble', inner(argument)) : inner(argument),
    );
    return givesExact(call.declared) ? exactCall('toNumber', code) : code;
  }
  const shorthand = ts.isShorthandPropertyAssignment(node) && routineReferenceCode(scope, node.name);
  if (shorthand) return [`${node.name.text}: `, ...shorthand];
  return routineReferenceCode(scope, node) ?? copy(node, inner);
}
