// Has TypeScript check the parts of a node's code. The other two are functions inside the start part, as when they run.

import { ts } from 'ts-morph';
import { propertyKey } from '../../../../components-lib/code.ts';
import { CODE_PARTS, type CodeRequest } from '../../../../components-lib/expression.ts';
import { typeOf, type Column } from '../../../../model/values/column.ts';
import { AUTHORING_TYPES } from '../authoring-types.ts';
import { loadProgram } from '../program.ts';
import type { Routines } from '../routines/routine-files.ts';
import { isWrapper, type PlacedSource } from '../scope.ts';
import { rowType } from '../unit.ts';

/** The types that code can name, as it sees them. */
export function namedTypes({ input, output }: CodeRequest): Map<string, string> {
  const types = new Map<string, string>();
  if (input) types.set('Row', rowType(input));
  if (output.length > 0) types.set('Output', `{ ${output.map(outputProperty).join(' ')} }`);
  return types;
}

/** A nullable column must be given too, so that a misspelt or renamed one cannot leave it empty. */
function outputProperty(column: Column): string {
  const { kind } = typeOf(column);
  const type = kind === 'json' ? '{}' : AUTHORING_TYPES[kind];
  return `${propertyKey(column.name)}: ${type}${column.nullable ? ' | null | undefined' : ''};`;
}

/** Parses the unit and checks nothing yet. */
export function loadStatements(request: CodeRequest, context: readonly Column[], routines: Routines) {
  const { parts, input, output } = request;
  const tools = [
    'context: Row1',
    ...(output.length > 0 ? ['emit: (row: Output) => void'] : []),
    ...(input ? ['reject: (reason: string) => never'] : []),
    'print: (line: string) => void',
  ];
  const openings = {
    start: `function __expression0(${tools.join(', ')}): void {\n`,
    code: `\n;function __expression1(${input ? 'row: Row0' : ''}): void {\n`,
    end: '\n}\nfunction __expression2(): void {\n',
  };
  let text = `export {};\ntype Row0 = ${rowType(input ?? [])};\ntype Row1 = ${rowType(context)};\n`;
  for (const [name, type] of namedTypes(request)) text += `type ${name} = ${type};\n`;
  const offsets = CODE_PARTS.map((part) => {
    const offset = (text += openings[part]).length;
    text += parts[part];
    return offset;
  });
  return { ...loadProgram(`${text}\n}\n}\n`, routines), offsets };
}

/** Each part must be whole statements: see `syntax.ts`. There is one source for each of `CODE_PARTS`. */
export function checkStatements(request: CodeRequest, context: readonly Column[], routines: Routines) {
  const { file, program, offsets } = loadStatements(request, context, routines);
  const all = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  const outer = file.statements.find(isWrapper);
  if (outer?.body === undefined) throw new TypeError('The unit is malformed');
  const owners = [outer, ...outer.body.statements.filter(isWrapper).slice(-2)];

  const sources = CODE_PARTS.map((part, at): PlacedSource => {
    const [owner = outer, offset = 0, text] = [owners[at], offsets[at], request.parts[part]];
    const isInside = (start = 0) => start >= offset && start <= offset + text.length;
    const roots = owner.body?.statements.filter((one) => isInside(one.getStart()) && !ts.isEmptyStatement(one)) ?? [];
    const readable = [...new Set([...owner.parameters, ...outer.parameters])].map(({ name }) => name.getText());
    return { text, roots, offset, readable, diagnostics: all.filter(({ start }) => isInside(start)) };
  });
  return { file, program, sources };
}
