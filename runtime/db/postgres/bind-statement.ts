// Binds context variables so that each behaves as a literal of its type would.

import type { TypeKind } from '../../../model/values/column.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import { bindQuery } from '../bind-query.ts';
import { DatabaseError } from '../database-error.ts';
import type { Parameter, Query } from '../driver.ts';
import { byteaText } from './cells.ts';
import { StatementError } from './faults.ts';
import { description, type Text } from './round-trip.ts';
import type { Session } from './session.ts';

const MAX_PARAMETERS = 65_535;
const MOST_REMEMBERED = 64;
const NOT_IN_REPERTOIRE = '22021';
const INDETERMINATE_TYPE = '42P18';
/** An ambiguous function or operator, and a polymorphic one with nothing to go by. */
const UNRESOLVED_STATES = ['42725', '42804'];

const TYPES: Record<TypeKind, string> = {
  string: 'text',
  json: 'jsonb',
  int: 'int8',
  decimal: 'numeric',
  double: 'float8',
  boolean: 'bool',
  date: 'date',
  time: 'time',
  timestamp: 'timestamp',
  bytes: 'bytea',
};

export interface BoundQuery {
  readonly sql: string;
  readonly values: Text[];
}

export class Binder {
  /** From a text with all its strings untyped to one that the server accepts. */
  private readonly settled = new Map<string, string>();

  constructor(private readonly session: Session) {}

  /** Text takes the type that its place asks for, such as uuid or an enum. Where none does, it is typed after all. */
  async bind(query: Query): Promise<BoundQuery> {
    if (query.sql.includes('\0')) throw new DatabaseError('the query has a NUL character');
    const { sql, parameters } = withPlaceholders(query, () => false);
    if (parameters.length > MAX_PARAMETERS) {
      throw new DatabaseError(`the query binds ${parameters.length} values, and PostgreSQL allows ${MAX_PARAMETERS}`);
    }
    const values = parameters.map(textOf);
    if (!parameters.some(isLoose)) return { sql, values };
    const settled = this.settled.get(sql) ?? (await this.settle(query));
    if (this.settled.size >= MOST_REMEMBERED) this.settled.clear();
    this.settled.set(sql, settled);
    return { sql: settled, values };
  }

  private async settle(query: Query): Promise<string> {
    const typed = new Set<number>();
    for (;;) {
      const { sql } = withPlaceholders(query, (number) => typed.has(number));
      try {
        await this.session.attempt(() => this.session.send(description(sql)));
        return sql;
      } catch (error) {
        if (!(error instanceof StatementError)) throw error;
        if (UNRESOLVED_STATES.includes(error.state)) return withPlaceholders(query, () => true).sql;
        const number = Number(/\$(\d+)/.exec(error.message)?.[1]);
        if (error.state !== INDETERMINATE_TYPE || typed.has(number)) throw error;
        typed.add(number);
      }
    }
  }
}

function withPlaceholders(query: Query, isTyped: (number: number) => boolean) {
  return bindQuery(query, 'postgres', (parameter, index) =>
    isLoose(parameter) && !isTyped(index + 1) ? `($${index + 1})` : `($${index + 1}::${typeName(parameter)})`,
  );
}

function isLoose({ type }: Parameter): boolean {
  return type.kind === 'string' || type.kind === 'json';
}

/** `day + :n` and `left(name, :n)` take an integer, and no bigint. */
function typeName({ type, value }: Parameter): string {
  return type.kind === 'int' && Math.abs(Number(value)) < 2 ** 31 ? 'int4' : TYPES[type.kind];
}

function textOf({ type, value }: Parameter): Text {
  if (value === null) return null;
  if (value instanceof Uint8Array) return byteaText(value);
  const text = formatValue(value, type);
  if (!text.includes('\0') && text.isWellFormed()) return text;
  const refusal = 'a bound value has a NUL character or half a character, which PostgreSQL cannot take';
  throw new StatementError(refusal, NOT_IN_REPERTOIRE, refusal);
}
