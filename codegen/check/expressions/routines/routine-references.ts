// The names that stand for a routine, or for something that one exports.

import { ts } from 'ts-morph';
import { symbolOf, type Scope } from '../scope.ts';
import { NAMES_FILE, type RoutineFile } from './routine-files.ts';

export interface RoutineReference {
  readonly routine: RoutineFile;
  /** Set where the name was imported from it. */
  readonly member?: string;
}

export function routineReferenceOf(scope: Scope, node: ts.Node): RoutineReference | undefined {
  const { files } = scope.routines;
  if (files.length === 0 || !ts.isIdentifier(node)) return undefined;
  const [declaration] = symbolOf(scope, node)?.declarations ?? [];
  if (declaration === undefined) return undefined;
  if (declaration.getSourceFile().fileName === NAMES_FILE) {
    const routine = files.find(({ name, isGlobal }) => isGlobal && name === node.text);
    return routine && { routine };
  }
  const statement = ts.findAncestor(declaration, ts.isImportDeclaration);
  const routine = statement && importedRoutine(scope, statement);
  const member = ts.isImportSpecifier(declaration) ? (declaration.propertyName ?? declaration.name).text : undefined;
  return routine && { routine, member };
}

export function importedRoutine(scope: Scope, { moduleSpecifier }: ts.ImportDeclaration): RoutineFile | undefined {
  const module = scope.checker.getSymbolAtLocation(moduleSpecifier)?.valueDeclaration;
  return module && routineOfNode(scope, module);
}

/** The routine that a node is a part of. */
export function routineOfNode({ routines }: Scope, node: ts.Node): RoutineFile | undefined {
  const { fileName } = node.getSourceFile();
  return routines.files.find(({ file }) => `/${file}` === fileName);
}

export function sourceOfRoutine({ program }: Scope, { file }: RoutineFile): ts.SourceFile {
  const source = program.getSourceFile(`/${file}`);
  if (source === undefined) throw new TypeError(`${file} is not loaded`);
  return source;
}
