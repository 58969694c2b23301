// What stands for a value that Talend pastes into SQL, by where in the text it lands.

import { member } from '../../../../components-lib/code.ts';
import type { SqlDialect } from '../../../../model/values/sql-text.ts';
import { knownValues } from '../../draft.ts';
import { asText } from '../../java/conversions.ts';
import { computed, isNumber, type JavaValue } from '../../java/values.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { variableIn } from '../setting-values.ts';
import type { Bindings } from './bindings.ts';
import { quotedName } from './sql-names.ts';

interface Operand {
  readonly java: string;
  readonly value: JavaValue;
}

/** Marks the place of an operand, with characters of Unicode's private area. */
export const holeAt = (index: number) => `\uE000${index}\uE001`;
export const hasHole = (text: string) => text.includes('\uE000');

const HOLE = /\uE000(\d+)\uE001/g;
const WORD_WITH_HOLES = /(?<![\w$])[\w$]*(?:\uE000\d+\uE001[\w$]*)+/g;
const BEFORE_NAME = /(?:\.|\b(?:from|join|into|update|table|truncate|view|exists)\s+)$/i;
const BEFORE_NUMBER = /(?:[=<>]|\b(?:limit|offset|between))\s*$/i;
/** A number there is the place of a column. */
const BEFORE_POSITION = /\b(?:order|group)\s+by\s+(?:(?:(?!\blimit\b)[^;])*,\s*)?$/i;

export class Pasted {
  readonly #operands: readonly Operand[];
  readonly #dialect: SqlDialect;
  readonly #bindings: Bindings;

  constructor(operands: readonly Operand[], dialect: SqlDialect, bindings: Bindings) {
    this.#operands = operands;
    this.#dialect = dialect;
    this.#bindings = bindings;
  }

  inComment(comment: string): string {
    return comment.replace(HOLE, '…');
  }

  inName(name: string): string {
    return name.replace(HOLE, (_hole, index: string) => `\${${this.#textName(this.#operand(index).value)}}`);
  }

  /** One parameter stands for the whole string. */
  inString(literal: string): string {
    const quote = literal.charAt(0);
    const parts = literal.slice(1, -1).split(HOLE);
    const [fixed, operands] = [parts.filter((_, at) => at % 2 === 0), parts.filter((_, at) => at % 2 === 1)];
    if (!`'"`.includes(quote) || (this.#dialect === 'mysql' && fixed.some((text) => text.includes('\\'))))
      throw new Unconvertible(
        'It pastes a value into a string with escapes, or into a body of code. Rewrite the query.',
      );
    for (const index of operands) this.#refuseQuotes(this.#operand(index));
    const [only] = operands;
    if (only !== undefined && operands.length === 1 && fixed.join('') === '')
      return `:${this.#textName(this.#operand(only).value)}`;
    const java = parts.map((part, at) =>
      at % 2 === 0 ? JSON.stringify(part.replaceAll(quote + quote, quote)) : `(${this.#operand(part).java})`,
    );
    return `:${this.#textName(this.#bindings.java(java.join(' + ')))}`;
  }

  inCode(code: string): string {
    return code.replace(WORD_WITH_HOLES, (word, offset: number) => {
      const [before, after] = [code.slice(0, offset), code.slice(offset + word.length)];
      const index = /^\uE000(\d+)\uE001$/.exec(word)?.[1];
      if (index === undefined || BEFORE_NAME.test(before) || after.startsWith('.')) return this.#bareName(word);
      return `${before.endsWith(':') ? ' ' : ''}:${this.#bindings.nameOf(this.#number(this.#operand(index), before))}`;
    });
  }

  /** Text where only a number makes sense is read as one, so that anything else fails the job. */
  #number(operand: Operand, before: string): JavaValue {
    const { java, value } = operand;
    if ((isNumber(value) || value.type === 'Boolean') && !BEFORE_POSITION.test(before)) return value;
    const known = this.#known(value);
    const readsAsNumber =
      value.type === 'String' && BEFORE_NUMBER.test(before) && known.every((text) => /^-?\d*$/.test(text));
    if (!readsAsNumber || /["']/.test(withoutKeys(java))) throw pastesSql(operand);
    return this.#bindings.java(`Long.parseLong(${java})`);
  }

  /** PostgreSQL reads a name without quotes in lower case. */
  #bareName(word: string): string {
    const folds = this.#dialect === 'postgres';
    if (!/^[\p{L}_\uE000]/u.test(word)) throw new Unconvertible('It pastes a value into a number. Rewrite the query.');
    const name = (folds ? word.toLowerCase() : word).replace(HOLE, (_hole, index: string) => {
      const operand = this.#operand(index);
      const known = this.#known(operand.value);
      if (!known.every((text) => /^[\p{L}\p{N}_$]*$/u.test(text))) throw pastesSql(operand);
      const isLower = known.length > 0 && known.every((text) => text === text.toLowerCase());
      const value = folds && !isLower ? this.#bindings.java(`("" + (${operand.java})).toLowerCase()`) : operand.value;
      return `\${${this.#textName(value)}}`;
    });
    return quotedName(name, this.#dialect);
  }

  /** A value that brings quotes or escapes of its own is a piece of SQL. */
  #refuseQuotes(operand: Operand): void {
    const hasQuotes = /"[^"]*['\\][^"]*"|'\\''/.test(operand.java.replace(/"[^"'\\]*"/g, '0'));
    if (hasQuotes || this.#known(operand.value).some((text) => text.includes("'"))) throw pastesSql(operand);
  }

  #textName(value: JavaValue): string {
    const [piece, more] = value.pieces ?? [];
    const variable = typeof piece === 'object' && more === undefined ? piece.variable : undefined;
    const isText =
      variable !== undefined && this.#bindings.step.conversion.draft.context.get(variable)?.type === 'string';
    return this.#bindings.nameOf(isText ? computed(member('context', variable), 'String') : asText(value), 'text');
  }

  #known({ code, pieces = [] }: JavaValue): string[] {
    const variables = [
      variableIn(code),
      ...pieces.map((piece) => (typeof piece === 'object' ? piece.variable : undefined)),
    ];
    return variables.flatMap((name) =>
      name === undefined ? [] : knownValues(this.#bindings.step.conversion.draft, name),
    );
  }

  #operand(index: string): Operand {
    const operand = this.#operands[Number(index)];
    if (operand === undefined) throw new Unconvertible('Its query has characters that are no text.');
    return operand;
  }
}

const withoutKeys = (java: string) => java.replace(/\.get\(\s*"[^"]*"/g, '');

function pastesSql({ java }: Operand): Unconvertible {
  return new Unconvertible(
    `It pastes \`${java}\` into its query as SQL, and only a value or a name can be bound. Rewrite the query.`,
  );
}
