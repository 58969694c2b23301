// Some text has two readings: 1.234, or 01/02/2024. A convention is the choice between them that a file has made.

import { DataError } from '../../model/values/data-error.ts';
import { RowError, showValue } from '../../model/values/row-error.ts';
import { Precedents } from './precedents.ts';

export type Choice = 0 | 1;

/** A value's text form under each choice, or undefined where that choice cannot read it. */
export type Readings = readonly [string | undefined, string | undefined];

export interface Question {
  /** Each choice, as it follows "has": "a decimal point". */
  readonly choices: readonly [string, string];
  read(text: string): Readings;
  /** Whether doubtful text takes the first choice when the file shows neither. */
  hasDefault(text: string): boolean;
  /** Whether two values are so alike that one column's choice speaks for the other's. */
  alike(a: string, b: string): boolean;
  /** A sentence that names the setting which settles this text. */
  advice(text: string): string;
}

/** A value has two readings, and nothing so far has chosen. Its reader looks ahead, settles it and tries again. */
export class Doubt extends DataError {
  constructor(
    readonly convention: Convention,
    readonly text: string,
  ) {
    super(`${showValue(text)} has two readings`);
  }
}

/** The file does not choose. That is no fault of one row, so it fails the job even where rows can be rejected. */
export class Ambiguity extends Error {}

/** The choice that readings prove, if only one of them exists. */
export function shownBy([first, second]: Readings): Choice | undefined {
  if (first === undefined) return second === undefined ? undefined : 1;
  return second === undefined ? 0 : undefined;
}

type Basis = 'setting' | 'file' | 'default' | 'none';

/** All that a convention has learnt, as plain data. */
export type ConventionState = readonly [choice: Choice | undefined, reliedOn: boolean, Basis, contradicted: boolean];

/**
 * The first value that has only one reading makes the choice, and one that goes against it is a row error. A file that
 * goes against itself and also has doubtful values is ambiguous, whichever of those comes first.
 */
export class Convention {
  choice: Choice | undefined;
  /** Whether doubtful values have been read by the choice, or may be, so that a fast path need not ask. */
  reliedOn: boolean;
  private basis: Basis;
  private contradicted = false;

  constructor(
    readonly question: Question,
    setting?: Choice,
    readonly precedents = new Precedents(),
  ) {
    this.choice = setting;
    this.reliedOn = setting !== undefined;
    this.basis = setting === undefined ? 'none' : 'setting';
  }

  get state(): ConventionState {
    return [this.choice, this.reliedOn, this.basis, this.contradicted];
  }

  set state(state: ConventionState) {
    [this.choice, this.reliedOn, this.basis, this.contradicted] = state;
  }

  /** The text form of a value, or undefined if it has no reading at all. */
  read(text: string): string | undefined {
    const readings = this.question.read(text);
    if (readings[0] === readings[1]) return readings[0];
    const shown = shownBy(readings);
    return readings[shown === undefined ? this.decide(text, readings) : this.confirm(text, shown)];
  }

  /** Answers a Doubt with the choices that the whole file shows. */
  settle(shown: ReadonlySet<Choice>): void {
    this.precedents.set();
    this.choice = shown.has(1) ? 1 : 0;
    this.basis = shown.size === 0 ? 'default' : 'file';
    this.contradicted = shown.size > 1;
  }

  private decide(text: string, [first, second]: Readings): Choice {
    if (this.choice === undefined) throw new Doubt(this, text);
    if (this.contradicted || (this.basis === 'default' && !this.question.hasDefault(text))) {
      const cause = this.contradicted ? 'the file has values of both kinds' : 'nothing in the file shows which';
      const readings = `${first ?? ''} or ${second ?? ''}`;
      throw new Ambiguity(`${showValue(text)} could be ${readings}, and ${cause}. ${this.question.advice(text)}`);
    }
    if (!this.reliedOn) this.precedents.set();
    this.reliedOn = true;
    return this.choice;
  }

  private confirm(text: string, shown: Choice): Choice {
    if (this.choice !== shown) this.precedents.set();
    this.choice ??= shown;
    if (this.choice === shown) return shown;
    const [found, expected] = [this.question.choices[shown], this.question.choices[this.choice]];
    const fits = `${showValue(text)} can be read only with ${found}`;
    if (this.basis === 'setting') throw new RowError(`${fits}, but the reader is set to ${expected}`);
    this.contradicted = true;
    const conflict = `${fits}, but other values have ${expected}`;
    if (!this.reliedOn) throw new RowError(conflict);
    throw new Ambiguity(`${conflict}, and some could be read either way. ${this.question.advice(text)}`);
  }
}
