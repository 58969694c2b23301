import { typeOf, type Value } from '../../model/values/column.ts';
import { fillTemplate } from '../../model/values/template.ts';
import { formatValue } from '../../model/values/text-form.ts';
import { JobError } from './job-error.ts';

export interface Variable {
  readonly name: string;
  readonly type: string;
  readonly secret: boolean;
  readonly value: NonNullable<Value>;
}

const textOf = (variable: Variable) => formatValue(variable.value, typeOf(variable));

/** Where a message has cut a long value short: ours end in `…`, and those of `JSON.parse` in `"...`. */
const BEFORE_CUT = /(?=…|"\.\.\.)/;
const SHORTEST_CUT_SECRET = 4;

function withoutCutSecret(text: string, secret: string): string {
  const pieces = text.split(BEFORE_CUT);
  const hideEnd = (piece: string) => {
    for (let length = Math.min(secret.length, piece.length); length >= SHORTEST_CUT_SECRET; length--) {
      if (piece.endsWith(secret.slice(0, length))) return `${piece.slice(0, -length)}***`;
    }
    return piece;
  };
  return pieces.map((piece, at) => (at < pieces.length - 1 ? hideEnd(piece) : piece)).join('');
}

function refuseUnset(name: string): never {
  throw new JobError(
    `the variable ${name} has no value yet. Give it one to start with, or set it in an earlier subjob.`,
  );
}

/** The context variables of a subjob. */
export class Variables {
  private readonly byName: ReadonlyMap<string, Variable>;
  /** Each secret in every spelling that a message may have, the longest first. */
  private readonly secrets: readonly string[];

  constructor(
    readonly all: readonly Variable[],
    /** Those that the job sets itself, and has not yet. */
    readonly unset: readonly string[] = [],
  ) {
    this.byName = new Map(all.map((variable) => [variable.name, variable]));
    this.secrets = all
      .filter(({ secret }) => secret)
      .map(textOf)
      .flatMap((text) => [text, encodeURIComponent(text), JSON.stringify(text).slice(1, -1)])
      .filter(Boolean)
      .sort((a, b) => b.length - a.length);
  }

  /** What expressions read as `context`. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- generated code declares the type
  context<Context>(): Context {
    const values = Object.fromEntries(this.all.map(({ name, value }) => [name, value]));
    for (const name of this.unset) Object.defineProperty(values, name, { get: () => refuseUnset(name) });
    return values as Context;
  }

  /** For binding in a query. */
  typed(names: readonly string[]): Record<string, { type: string; value: Value }> {
    for (const name of names) if (this.unset.includes(name)) refuseUnset(name);
    return Object.fromEntries(
      this.all.filter(({ name }) => names.includes(name)).map((variable) => [variable.name, variable]),
    );
  }

  fill(template: string): string {
    return fillTemplate(template, (name) => this.text(name));
  }

  /** As `fill`, but what stands for a user name or a password is escaped. */
  fillUrl(template: string): string {
    const [from, to] = [template.indexOf('://'), template.lastIndexOf('@')];
    return fillTemplate(template, (name, at) =>
      from >= 0 && at > from && at < to ? encodeURIComponent(this.text(name)) : this.text(name),
    );
  }

  /** Everything that a run prints or reports goes through this. */
  redact(text: string): string {
    return this.secrets.reduce((clean, secret) => withoutCutSecret(clean.replaceAll(secret, '***'), secret), text);
  }

  /** A secret can be a number, too. */
  redactNumber(value: number): number | string {
    return this.secrets.length > 0 && this.secrets.includes(String(value)) ? '***' : value;
  }

  private text(name: string): string {
    const variable = this.byName.get(name);
    if (this.unset.includes(name)) refuseUnset(name);
    if (variable === undefined) throw new TypeError(`There is no variable ${name}`);
    return textOf(variable);
  }
}
