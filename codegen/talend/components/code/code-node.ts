// Java statements as a run-code node. It cannot set variables, so it emits their values to a node that does.

import { member, object } from '../../../../components-lib/code.ts';
import { derived, namesOf } from '../../../../model/column-types.ts';
import { concealed } from '../../control/secrets.ts';
import { inTurn } from '../../java/statements/blocks.ts';
import { declaration, type JavaField } from '../../java/statements/cells.ts';
import { refuseLeaving } from '../../java/statements/loops.ts';
import { Program, type ProgramPoint } from '../../java/statements/program.ts';
import { writeStatement } from '../../java/statements/statements.ts';
import { assignedIn, readIn } from '../../java/statements/targets.ts';
import type { Syntax } from '../../java/syntax.ts';
import { columnValue, type JavaValue } from '../../java/values.ts';
import { takeName } from '../../names.ts';
import { hasPlainDecimals } from '../../prepare/decimal-scales.ts';
import { columnOf, columnTypeOf, type TalendColumn } from '../../schema.ts';
import type { Tail } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { mapNode, plainCopies } from '../reshape.ts';
import {
  columnAt,
  declaredAt,
  earlierValue,
  isVariable,
  keyOf,
  rowsOf,
  setFollowed,
  unassigned,
  type CodeSite,
} from './code-site.ts';

interface CodeParts {
  readonly start: readonly Syntax[];
  readonly main: readonly Syntax[];
  readonly end: readonly Syntax[];
}

/** A column that the code emits. */
interface Emitted {
  readonly key: string;
  readonly column: TalendColumn;
  readonly value: JavaValue;
}

function programOf(site: CodeSite, statements: readonly Syntax[]): Program {
  const { step } = site;
  const notes = new Set<string>();
  return new Program(
    {
      scope: step.scope(rowsOf(site)),
      decimals: hasPlainDecimals(step.conversion.source) ? 'BigDecimal' : 'DecimalText',
      declared: (key, value) => declaredAt(site, key, value),
      concealed: (name, value) => concealed(step.conversion, name, value),
      note(text) {
        if (!notes.has(text)) step.note(text);
        notes.add(text);
      },
      emit: (point, program) => emitting(outputColumns(site, program, point)),
    },
    statements,
    writeStatement,
  );
}

function outputColumns({ output }: CodeSite, program: Program, point: ProgramPoint): Emitted[] {
  if (output === undefined) return [];
  return output.columns.map((column) => {
    const key = keyOf(output, column);
    return { key, column, value: program.read(key, point) ?? unassigned(column) };
  });
}

function variableColumns(program: Program, point: ProgramPoint, others: readonly Emitted[]): Emitted[] {
  const taken = new Set(others.map(({ column }) => column.name));
  return [...program.fields.values()].flatMap(({ key, name: wanted, declared }) => {
    const value = isVariable(key) ? program.read(key, point) : undefined;
    if (value === undefined) return [];
    const name = takeName(wanted, taken);
    return { key, column: { name, type: declared.type, nullable: true, isKey: false }, value };
  });
}

/** The variables of fields. Those that go from row to row, as the fields of Talend's one row object do, come first. */
function declarations(site: CodeSite, fields: readonly JavaField[], areAllKept: boolean): [string[], string[]] {
  const [once, eachRow]: [string[], string[]] = [[], []];
  for (const field of fields.filter(({ isDeclared }) => !isDeclared)) {
    const [given, filled] = [columnAt(site.input, field.key), columnAt(site.output, field.key)];
    if (given) eachRow.push(`${declaration(field, columnValue('row', given))};`);
    else if (!field.isCarried) (areAllKept ? once : eachRow).push(`${declaration(field)};`);
    else
      once.push(
        `${declaration(field, filled ? unassigned(filled) : earlierValue(site.step, field.key, field.declared))};`,
      );
  }
  return [once, eachRow];
}

function emitting(emitted: readonly Emitted[]): string {
  return `emit(${object(emitted.map(({ column, value }) => [column.name, value.code]))})`;
}

function giveVariables(rows: Tail, variables: readonly Emitted[], { step, output }: CodeSite): void {
  const values = variables.flatMap(({ key, column, value: { mayBeNull } }) =>
    setFollowed(step, key, { code: member('row', column.name), type: column.type, mayBeNull }),
  );
  const set = rows.into({ component: 'set-variables', values }, 'variables');
  if (output === undefined) return;
  const columns = plainCopies(set.link, namesOf(output.columns));
  set.into(mapNode(columns), 'columns').give();
}

function refuseUnfit({ start, main, end }: CodeParts, { input, output }: CodeSite): void {
  const apart = input ? [...start, ...end] : main;
  if (output && assignedIn(apart).some(isVariable)) {
    throw new Unconvertible('It gives rows, and sets a variable apart from them. Set that in a node of its own.');
  }
  if (input && apart.flatMap(readIn).includes(input.connection.label)) {
    throw new Unconvertible('Its start or end code uses a row, and only the main code has one here.');
  }
  if (output?.columns.length === 0) throw new Unconvertible(`Its link \`${output.name}\` has no columns.`);
  refuseLeaving([...start, ...main, ...end]);
}

/** With no input, all is in `main`, and `ROW_LEAVES` says where it emits. */
export function convertCode(parts: CodeParts, site: CodeSite): void {
  const { step, input, output } = site;
  refuseUnfit(parts, site);
  const program = programOf(site, [...parts.start, ...parts.main, ...parts.end]);
  const write = (nodes: readonly Syntax[], point: ProgramPoint) =>
    inTurn(nodes, point, (node, here) => program.write(node, here));
  const hasParts = parts.start.length + parts.end.length > 0;
  const entry: ProgramPoint = { locals: new Map(), guarded: [], filled: [], isOutermost: !hasParts };
  const start = write(parts.start, entry);
  const later = { ...entry, locals: start.after.locals };
  const [main, end] = [write(parts.main, later), write(parts.end, later)];

  const emitsAtEnd = hasParts && !output;
  const last = emitsAtEnd ? end : main;
  const own = outputColumns(site, program, last.after);
  const variables = variableColumns(program, last.after, own);
  const emitted = input ? [...own, ...variables] : variables;
  if (last.after.isDead && own.length + variables.length > 0)
    throw new Unconvertible('Its code always throws. Use a die node.');
  const emit = emitted.length > 0 ? [`${emitting(emitted)};`] : [];
  const [once, eachRow] = declarations(site, [...program.fields.values()], hasParts);

  const columns = [
    ...own.map(({ column }) => columnOf(column)),
    ...variables.map(({ column, value }) => derived(column.name, columnTypeOf(column), value.mayBeNull)),
  ];
  const opening = input ? [...once, ...start.lines] : [];
  const code = [...(input ? [] : once), ...eachRow, ...main.lines, ...(emitsAtEnd ? [] : emit)];
  const closing = [...end.lines, ...(emitsAtEnd ? emit : [])];
  const node = {
    component: 'run-code',
    ...(columns.length > 0 && { columns }),
    ...(opening.length > 0 && { start: opening.join('\n') }),
    code: code.join('\n') || '// Nothing is done for a row.',
    ...(closing.length > 0 && { end: closing.join('\n') }),
  };
  const rows = input ? step.from().into(node) : step.add(node);
  if (variables.length > 0) giveVariables(rows, variables, site);
  else if (output) rows.give();
}
