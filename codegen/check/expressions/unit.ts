// Has TypeScript check a node's expressions, each as the body of a function whose parameters are its scope.

import { ts } from 'ts-morph';
import { literal } from '../../../components-lib/code.ts';
import type { ExpressionRequest } from '../../../components-lib/expression.ts';
import { typeOf, type Column } from '../../../model/values/column.ts';
import { AUTHORING_TYPES } from './authoring-types.ts';
import { loadProgram } from './program.ts';
import type { Routines } from './routines/routine-files.ts';
import type { PlacedSource, Scope } from './scope.ts';

export interface CheckedSource extends PlacedSource {
  readonly request: ExpressionRequest;
  readonly root: ts.Expression;
}

export type ExpressionScope = Scope<CheckedSource>;

export interface Unit {
  readonly program: ts.Program;
  readonly sources: readonly CheckedSource[];
}

/** Each source must be one whole expression: see `syntax.ts`. */
export function checkUnit(
  requests: readonly ExpressionRequest[],
  context: readonly Column[],
  routines: Routines,
): Unit {
  const { file, program, offsets } = loadUnit(requests, context, routines);
  const all = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  const owners = file.statements.filter(ts.isFunctionDeclaration);

  const sources = requests.map((request, at): CheckedSource => {
    const [owner, offset = 0] = [owners[at], offsets[at]];
    const returned = owner?.body?.statements.find(ts.isReturnStatement)?.expression;
    if (!owner || !returned || !ts.isParenthesizedExpression(returned)) throw new TypeError('The unit is malformed');
    const diagnostics = all.filter(({ start = 0 }) => start >= offset && start <= offset + request.source.length);
    const [root, readable] = [returned.expression, owner.parameters.map(({ name }) => name.getText())];
    return { request, text: request.source, root, roots: [root], readable, offset, diagnostics };
  });
  return { program, sources };
}

/** Parses the unit and checks nothing yet. Its last source may be unfinished, since nothing follows that. */
export function loadUnit(requests: readonly ExpressionRequest[], context: readonly Column[], routines: Routines) {
  const { text, offsets } = writeUnit(requests, context);
  return { ...loadProgram(text, routines), offsets };
}

function writeUnit(requests: readonly ExpressionRequest[], context: readonly Column[]) {
  const rowTypes = new Map<readonly Column[], string>();
  const typeFor = (columns: readonly Column[]) => {
    if (!rowTypes.has(columns)) rowTypes.set(columns, `Row${rowTypes.size}`);
    return rowTypes.get(columns) ?? '';
  };

  let text = 'export {};\n';
  const lists = new Set([...requests.flatMap(({ rows }) => rows.map(({ columns }) => columns)), context]);
  for (const columns of lists) text += `type ${typeFor(columns)} = ${rowType(columns)};\n`;

  const variables: string[] = [];
  const offsets = requests.map(({ rows, readsVariables, readsError, guard, source, use }, at) => {
    const parameters = [
      ...rows.map(({ name, columns }) => `${name}: ${typeFor(columns)}`),
      `context: ${typeFor(context)}`,
      ...(readsVariables ? [`vars: { ${variables.join(' ')} }`] : []),
      ...(readsError ? ['error: string'] : []),
    ];
    text += `function __expression${at}(${parameters.join(', ')}) {\n`;
    if (guard !== undefined) text += `if (!(${guard}\n)) throw 0;\n`;
    text += 'return (';
    const offset = text.length;
    text += `${source}\n);\n}\n`;
    if (use.kind === 'variable') variables.push(`readonly ${literal(use.name)}: ReturnType<typeof __expression${at}>;`);
    return offset;
  });

  return { text, offsets };
}

export function rowType(columns: readonly Column[]): string {
  return `{ ${columns.map(propertyOf).join(' ')} }`;
}

function propertyOf(column: Column): string {
  return `readonly ${literal(column.name)}: ${AUTHORING_TYPES[typeOf(column).kind]}${column.nullable ? ' | null' : ''};`;
}
