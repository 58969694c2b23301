// The compiler's program around a unit: the language, the library and the project's routines.

import { Project, ts } from 'ts-morph';
import { LANGUAGE_FILE, languageDeclarations } from './language.ts';
import { LIBRARY_FILE, libraryDeclarations } from './library/declarations.ts';
import { nameDeclarations, NAMES_FILE, type Routines } from './routines/routine-files.ts';
import { UNIT_FILE } from './scope.ts';

const OPTIONS: ts.CompilerOptions = {
  strict: true,
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  allowImportingTsExtensions: true,
  noLib: true,
  types: [],
  noEmit: true,
};

let warmProject: Project | undefined;
let loaded: Routines | undefined;

/** Parsing the language's declarations is the slow part, so one project serves every check. */
function project(): Project {
  if (warmProject) return warmProject;
  warmProject = new Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true, compilerOptions: OPTIONS });
  warmProject.createSourceFile(LANGUAGE_FILE, languageDeclarations());
  warmProject.createSourceFile(LIBRARY_FILE, libraryDeclarations());
  return warmProject;
}

function loadRoutines(routines: Routines): void {
  if (routines === loaded) return;
  for (const { file } of loaded?.files ?? []) project().getSourceFile(`/${file}`)?.forget();
  for (const { file, text } of routines.files) project().createSourceFile(`/${file}`, text, { overwrite: true });
  project().getSourceFile(NAMES_FILE)?.forget();
  project().createSourceFile(NAMES_FILE, nameDeclarations(routines));
  loaded = routines;
}

/** It parses, and neither checks nor runs anything. */
export function loadProgram(unit: string, routines: Routines): { file: ts.SourceFile; program: ts.Program } {
  loadRoutines(routines);
  const file = project().createSourceFile(UNIT_FILE, unit, { overwrite: true }).compilerNode;
  return { file, program: project().getProgram().compilerObject };
}
