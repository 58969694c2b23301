// Checks the parts of a node's code, and turns them into generated code.

import { ts } from 'ts-morph';
import { CODE_PARTS, type CodeRequest } from '../../../../components-lib/expression.ts';
import type { Column } from '../../../../model/values/column.ts';
import { copyRange } from '../code-parts.ts';
import type { Compiled, ExpressionFault } from '../compile.ts';
import { findFault } from '../faults.ts';
import { ownNames } from '../own-names.ts';
import { asPlain } from '../rewrite.ts';
import type { Routines } from '../routines/routine-files.ts';
import { nodesOf, symbolOf, type Scope } from '../scope.ts';
import { findState } from '../state/find-state.ts';
import { statementsFault, type SourceFault } from '../syntax.ts';
import { exactLocals } from './exact-locals.ts';
import { checkStatements, namedTypes } from './statements-unit.ts';

/** Gives one result for each of `CODE_PARTS`. None has an expression if any has a fault. */
export function compileStatements(request: CodeRequest, context: readonly Column[], routines: Routines): Compiled[] {
  const texts = CODE_PARTS.map((part) => request.parts[part]);
  const refused = (faults: readonly (SourceFault | undefined)[]) =>
    faults.some(Boolean)
      ? faults.map((fault, at) => ({ fault: fault && withLine(texts[at] ?? '', fault), ownNames: [] }))
      : undefined;
  const unparsed = refused(texts.map(statementsFault));
  if (unparsed) return unparsed;

  const { file, program, sources } = checkStatements(request, context, routines);
  const rows = new Map([['context', context], ...(request.input ? [['row', request.input] as const] : [])]);
  const shared = { program, checker: program.getTypeChecker(), routines, rows, variables: new Map() };
  const unrefined = sources.map((source): Scope => ({ ...shared, source, locals: new Map(), kinds: new Map() }));
  const faulty = refused(unrefined.map(findFault));
  const [first] = unrefined;
  if (faulty || first === undefined) return faulty ?? [];

  const nodes = unrefined.flatMap(nodesOf);
  const locals = exactLocals(first, nodes);
  return sources.map((source): Compiled => {
    const scope: Scope = { ...shared, source, locals, kinds: new Map() };
    const { offset, text, roots } = source;
    const statements = copyRange(file, [offset, offset + text.length], roots, (root) => asPlain(scope, root));
    const code = [...(source === first.source ? usedTypes(first, request, nodes) : []), ...statements];
    return { expression: { code, nullable: false }, ownNames: ownNames(scope), state: findState(scope) };
  });
}

function usedTypes(scope: Scope, request: CodeRequest, nodes: readonly ts.Node[]): string[] {
  const isOurs = (name: ts.Identifier) =>
    symbolOf(scope, name)?.declarations?.some(({ parent }) => ts.isSourceFile(parent));
  const used = nodes.filter(ts.isIdentifier).filter((name) => ts.isTypeReferenceNode(name.parent) && isOurs(name));
  return [...namedTypes(request)]
    .filter(([name]) => used.some(({ text }) => text === name))
    .map(([name, type]) => `type ${name} = ${type};\n`);
}

function withLine(text: string, fault: SourceFault): ExpressionFault {
  const place = fault.span && ` on line ${text.slice(0, fault.span[0]).split('\n').length}`;
  return {
    ...fault,
    code: 'invalid-expression',
    message: `has an error${place ?? ''}. ${fault.message}`,
    reason: fault.message,
  };
}
