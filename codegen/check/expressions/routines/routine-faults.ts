// What can be wrong with a routine. Only the jobs that use it are told.

import { ts } from 'ts-morph';
import { suggest } from '../../../../model/suggest.ts';
import { hopelessArgument, uncalledFunction, wrongArgument } from '../library/library-faults.ts';
import { dateAsText, machineLocale } from '../locale-faults.ts';
import { descendants, firstBreach, type Rule, type Scope } from '../scope.ts';
import { usedRoutines } from './routine-code.ts';
import type { RoutineFile } from './routine-files.ts';
import { importedRoutine, routineReferenceOf, sourceOfRoutine } from './routine-references.ts';

const EXPORT_ADVICE = 'Put `export` before each function or constant, with no `default` and no list.';
const faults = new WeakMap<RoutineFile, string | undefined>();

export function faultyRoutine(scope: Scope, node: ts.Node): string | undefined {
  for (const routine of usedRoutines(scope, [node])) {
    if (!faults.has(routine)) faults.set(routine, faultIn(scope, routine));
    const fault = faults.get(routine);
    if (fault !== undefined) return `It uses \`${routine.file}\`, which ${fault}`;
  }
  return undefined;
}

export function unknownExport(scope: Scope, node: ts.Node): string | undefined {
  const reference = ts.isPropertyAccessExpression(node) && routineReferenceOf(scope, node.expression);
  if (!reference || reference.member !== undefined) return undefined;
  const { checker } = scope;
  const known = checker.getPropertiesOfType(checker.getTypeAtLocation(node.expression)).map(({ name }) => name);
  const { text } = node.name;
  return known.includes(text)
    ? undefined
    : `\`${reference.routine.file}\` exports no \`${text}\`.${suggest(text, known)}`;
}

function faultIn(scope: Scope, routine: RoutineFile): string | undefined {
  if (routine.unreadable !== undefined) return `cannot be read: ${routine.unreadable}.`;
  const source = sourceOfRoutine(scope, routine);
  const nodes = source.statements.flatMap(descendants);
  const byRules = (...rules: Rule[]) => {
    const breach = firstBreach(scope, nodes, rules);
    return breach && { start: breach.node.getStart(), message: breach.message };
  };
  const byCompiler = ([first]: readonly ts.Diagnostic[]) => {
    if (first === undefined) return undefined;
    const node = nodes.find((one) => one.getStart() === first.start && one.getWidth() === first.length);
    const message = (node && wrongArgument(scope, node)) ?? ts.flattenDiagnosticMessageText(first.messageText, ' ');
    return { start: first.start ?? 0, message: message.replace(/\s+/g, ' ').replace(/ Do you need to .*/, '') };
  };
  const fault =
    byCompiler(scope.program.getSyntacticDiagnostics(source)) ??
    byRules(beyondRoutines, uncalledFunction) ??
    byCompiler(scope.program.getSemanticDiagnostics(source)) ??
    byRules(hopelessArgument, machineLocale, dateAsText);
  return (
    fault && `has an error on line ${source.getLineAndCharacterOfPosition(fault.start).line + 1}. ${fault.message}`
  );
}

/** A routine becomes a namespace in the job's one file, which loads nothing else. */
function beyondRoutines(scope: Scope, node: ts.Node): string | undefined {
  const { DefaultKeyword, ImportKeyword, AwaitKeyword } = ts.SyntaxKind;
  if (ts.isExportAssignment(node) || node.kind === DefaultKeyword) return EXPORT_ADVICE;
  if (ts.isExportDeclaration(node)) return /^export\s*\{\s*\};?$/.test(node.getText()) ? undefined : EXPORT_ADVICE;
  if (ts.isImportDeclaration(node)) {
    if (!importedRoutine(scope, node)) {
      return `${node.moduleSpecifier.getText()} is not a routine. It can import only those beside it, as "./other.ts".`;
    }
    return node.importClause?.namedBindings ? undefined : 'Name what it imports, in braces.';
  }
  const loads = node.kind === ImportKeyword || ts.isImportTypeNode(node) || ts.isImportEqualsDeclaration(node);
  if (loads || (ts.isMetaProperty(node) && node.keywordToken === ImportKeyword)) {
    return 'A routine can import only with `import { … } from "./other.ts"`.';
  }
  if (ts.isModuleDeclaration(node) && (node.flags & ts.NodeFlags.GlobalAugmentation || ts.isStringLiteral(node.name))) {
    return 'A routine cannot declare globals or modules.';
  }
  const awaits = ts.isAwaitExpression(node) || node.kind === AwaitKeyword;
  return awaits && !ts.findAncestor(node, ts.isFunctionLike) ? 'A routine cannot wait with `await`.' : undefined;
}
