// How a component has its expressions checked, and what it gets back.

import type { SettingPath } from '../model/diagnostic.ts';
import type { Column, ColumnType } from '../model/values/column.ts';
import type { RuntimeName } from './emitter.ts';

export interface ScopeRow {
  readonly name: string;
  readonly columns: readonly Column[];
}

/** What an expression's value is for. */
export type ExpressionUse =
  | { readonly kind: 'condition' }
  /** Later expressions read it as `vars.name`. */
  | { readonly kind: 'variable'; readonly name: string }
  /** With no `type`, the expression must be a plain column. */
  | { readonly kind: 'column'; readonly type?: ColumnType }
  /** It is compared with a column of this type. */
  | { readonly kind: 'key'; readonly type: ColumnType };

export interface ExpressionRequest {
  readonly source: string;
  readonly path: SettingPath;
  readonly use: ExpressionUse;
  /** The rows that it may read, beside `context`. */
  readonly rows: readonly ScopeRow[];
  /** It may read the variables that earlier requests define. */
  readonly readsVariables?: boolean;
  /** It may read `error`, a row error's message. */
  readonly readsError?: boolean;
  /** A condition that is known to hold, and so guards against null. */
  readonly guard?: string;
}

/** The settings of a node that runs statements. The others can use what `start` declares. */
export const CODE_PARTS = ['start', 'code', 'end'] as const;

/** Statements that call `emit`, `reject` and `print`. In generated code, those and `row` keep their names. */
export interface CodeRequest {
  readonly parts: Readonly<Record<(typeof CODE_PARTS)[number], string>>;
  /** The columns of `row`. Without them, there is no row and no `reject`. */
  readonly input?: readonly Column[];
  /** What `emit` takes. If it is empty, there is no `emit`. */
  readonly output: readonly Column[];
}

/** A file of the project's `routines/`. */
export interface Routine {
  readonly name: string;
  readonly file: string;
  /** The body of a namespace. */
  readonly code: readonly CodePart[];
}

/** Code whose names are filled in when the whole program's names are known. */
export type CodePart =
  | string
  | { readonly runtime: RuntimeName }
  | { readonly routine: Routine }
  /** A row's name, `context`, `error` or `vars.name`. */
  | { readonly scope: string };

export interface Expression {
  /** Gives the value in the form that its use needs. */
  readonly code: readonly CodePart[];
  readonly nullable: boolean;
  /** Set if it is nothing but one column of one row, unconverted. */
  readonly plain?: { readonly row: string; readonly column: Column };
}

export type ExpressionAt = (path: SettingPath) => Expression;

/** The columns of a row that some expressions read. Undefined if that is all of them, or cannot be told. */
export function columnsRead(
  expressions: readonly Expression[],
  row: string,
  columns: readonly string[],
): string[] | undefined {
  const members = expressions.flatMap(({ code }) =>
    code.flatMap((part, at) => {
      if (typeof part === 'string' || !('scope' in part) || part.scope !== row) return [];
      const rest = code.slice(at + 1);
      const following = rest.slice(0, rest.findIndex((later) => typeof later !== 'string') >>> 0);
      return [
        /^\??\.([A-Za-z_$][\w$]*)(?![\w$\\\P{ASCII}])/u.exec(
          following.filter((text) => typeof text === 'string').join(''),
        )?.[1],
      ];
    }),
  );
  const read = columns.filter((name) => members.includes(name));
  return read.length < columns.length && members.every((name) => name !== undefined && read.includes(name))
    ? read
    : undefined;
}
