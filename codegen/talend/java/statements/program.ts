// The state of one node's Java code while it is translated.

import { Unconvertible } from '../../unconvertible.ts';
import { assigned, type Declared } from '../conversions.ts';
import { valueOf, type Place } from '../expression.ts';
import type { JavaScope } from '../scope.ts';
import type { Syntax } from '../syntax.ts';
import { isReference } from '../typescript.ts';
import type { JavaValue } from '../values.ts';
import { cellValue, declaration, Names, type Cell, type JavaField } from './cells.ts';
import { assignedIn, GLOBAL } from './targets.ts';

/** What is sure at a point in the code. */
export interface ProgramPoint {
  readonly locals: ReadonlyMap<string, Cell>;
  /** As `guardedBy` gives them. */
  readonly guarded: readonly string[];
  /** The fields that have been assigned. */
  readonly filled: readonly JavaField[];
  /** Whether it is outside all blocks, in code that has no other parts. */
  readonly isOutermost: boolean;
  /** Whether no run gets here. */
  readonly isDead?: boolean;
}

export interface Written {
  readonly lines: readonly string[];
  readonly after: ProgramPoint;
}

export type Writer = (node: Syntax, point: ProgramPoint, program: Program) => Written;

/** A call that stands where Talend passes a row on. */
export const ROW_LEAVES = '$rowLeaves()';

/** The node around the code. */
interface Host {
  readonly scope: JavaScope;
  /** What a local BigDecimal is. */
  readonly decimals: 'BigDecimal' | 'DecimalText';
  /** The type of a field. A key of `globalMap` takes that of the first value. */
  declared(key: string, value?: JavaValue): Declared;
  /** What to write in place of a value that may be a password. */
  concealed(name: string, value: JavaValue): JavaValue;
  note(text: string): void;
  /** The code for `ROW_LEAVES`. */
  emit(point: ProgramPoint, program: Program): string;
}

/** What is still sure when these variables have changed. */
export function without(guarded: readonly string[], names: readonly (string | undefined)[]): string[] {
  return guarded.filter((fact) => !names.includes(fact.split(' ')[0]));
}

export class Program {
  readonly host: Host;
  readonly names = new Names();
  readonly fields = new Map<string, JavaField>();
  readonly #assignments: readonly string[];
  readonly #writer: Writer;

  constructor(host: Host, statements: readonly Syntax[], writer: Writer) {
    this.host = host;
    this.#writer = writer;
    this.#assignments = assignedIn(statements);
  }

  #field(key: string, value?: JavaValue): JavaField {
    const name = this.names.of(key, key.slice(key.indexOf('.') + 1));
    const declared = this.fields.get(key)?.declared ?? this.host.declared(key, value);
    const field = this.fields.get(key) ?? { key, name, declared, isCarried: false, isDeclared: false };
    this.fields.set(key, field);
    return field;
  }

  /** The value of a field, unless the code never assigns it. */
  read(key: string, { filled, guarded }: ProgramPoint): JavaValue | undefined {
    if (!this.#assignments.includes(key)) return undefined;
    const field = this.#field(key);
    if (!filled.includes(field)) field.isCarried = true;
    const value = field.copyOf ?? cellValue(field);
    return guarded.includes(value.code) ? { ...value, mayBeNull: false, isBoxed: field.declared.nullable } : value;
  }

  place(point: ProgramPoint): Place {
    const { scope } = this.host;
    const rows = Object.entries(scope.rows).map(([name, row]) => {
      const read = (column: { name: string }) => this.read(`${name}.${column.name}`, point);
      return [name, row && { ...row, read: (column) => read(column) ?? row.read?.(column) }] satisfies [
        string,
        typeof row,
      ];
    });
    return {
      scope: {
        rows: Object.fromEntries(rows),
        context: (name) => this.read(`context.${name}`, point) ?? scope.context(name),
        global: (key) => this.read(GLOBAL + key, point) ?? scope.global(key),
        jobField: (name) => scope.jobField(name),
      },
      locals: new Map([...point.locals].map(([name, cell]) => [name, cellValue(cell)])),
      guarded: point.guarded,
    };
  }

  write(statement: Syntax, point: ProgramPoint): Written {
    return this.#writer(statement, point, this);
  }

  value(node: Syntax, point: ProgramPoint): JavaValue {
    return valueOf(node, this.place(point));
  }

  /** Its line has no semicolon. */
  assign(key: string, given: JavaValue, point: ProgramPoint): Written {
    const isFirst = !this.fields.has(key);
    const field = key.includes('.') ? this.#field(key, given) : undefined;
    const cell = field ?? point.locals.get(key);
    if (cell === undefined) throw new Unconvertible(`\`${key}\` is not known here.`);
    const value = assigned(this.host.concealed(key.slice(key.indexOf('.') + 1), given), cell.declared, key);
    const guarded = [...without(point.guarded, [cell.name]), ...(value.mayBeNull ? [] : [cell.name])];
    const after = { ...point, guarded, filled: field ? [...point.filled, field] : point.filled };
    if (!field || !isFirst || !point.isOutermost) return { lines: [`${cell.name} = ${value.code}`], after };
    field.isDeclared = true;
    const isFixed = isReference(value.code) && /^(row|context)\b/.test(value.code);
    if (isFixed && this.#assignments.filter((one) => one === key).length === 1) {
      field.copyOf = value;
      return { lines: [], after };
    }
    return { lines: [declaration(field, value)], after };
  }

  /** The point at the start of code that may be entered after any part of these has run. */
  unsure(point: ProgramPoint, nodes: readonly Syntax[]): ProgramPoint {
    const changed = assignedIn(nodes).map((key) => point.locals.get(key)?.name ?? this.fields.get(key)?.name);
    return { ...point, guarded: without(point.guarded, changed), isOutermost: false };
  }
}

/** Where several ways meet again, after a statement that started at `before`. */
export function joinedAt(before: ProgramPoint, ends: readonly ProgramPoint[]): ProgramPoint {
  const [first, ...others] = ends.filter(({ isDead }) => !isDead);
  if (first === undefined) return { ...before, isDead: true };
  return {
    ...before,
    guarded: first.guarded.filter((code) => others.every(({ guarded }) => guarded.includes(code))),
    filled: first.filled.filter((field) => others.every(({ filled }) => filled.includes(field))),
  };
}
