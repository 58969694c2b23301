// What statements can assign to: local variables, the columns of a row, and the job's variables.

import { takeName } from '../../names.ts';
import { typeInCode } from '../../schema.ts';
import type { Declared } from '../conversions.ts';
import type { JavaValue } from '../values.ts';

export interface Cell {
  /** Of its variable in TypeScript. */
  readonly name: string;
  readonly declared: Declared;
}

/** One that outlives the statements. */
export interface JavaField extends Cell {
  /** `row2.qty`, `context.limit`, or `globalMap.` and a key. */
  readonly key: string;
  /** Whether the value that it had before can be read. */
  isCarried: boolean;
  /** Whether its first assignment has declared its variable. */
  isDeclared: boolean;
  /** Stands for a field that needs no variable. */
  copyOf?: JavaValue;
}

const GLOBALS = 'emit print reject undefined NaN Infinity Number String Boolean Object Error Hashes Zones Row Output';

export class Names {
  readonly #taken = new Set(GLOBALS.split(' '));
  readonly #given = new Map<string, string>();

  /** The same for the same key. */
  of(key: string, wanted = key): string {
    const name = this.#given.get(key) ?? takeName(wanted, this.#taken);
    this.#given.set(key, name);
    return name;
  }
}

export function cellValue({ name, declared }: Cell): JavaValue {
  return { code: name, type: declared.type, className: declared.className, mayBeNull: declared.nullable };
}

export function declaration({ name, declared }: Cell, value?: JavaValue): string {
  const { type, className, nullable } = declared;
  const ofClass = className && (className === 'String[]' ? 'string[]' : 'string');
  const held = ofClass ?? typeInCode({ name, type });
  return `let ${name}: ${held}${nullable ? ' | null' : ''}${value ? ` = ${value.code}` : ''}`;
}
