// What a Java expression is translated to, and what it may read.

import type { JavaType, TalendColumn } from '../schema.ts';

export interface JavaValue {
  /** A TypeScript expression, whose value has the form of the column type that carries `type`. */
  readonly code: string;
  /** `null` is the type of that literal. */
  readonly type: JavaType | 'null';
  readonly mayBeNull: boolean;
  /** An `Integer` rather than an `int`, although it is not null here. */
  readonly isBoxed?: boolean;
  /** For an `Object` that no column can hold, but whose methods are known: `String[]`, `SimpleDateFormat`. */
  readonly className?: string;
  /** Its value, if that is known without running the job. */
  readonly constant?: string | number | boolean | null;
  /** For text that only joins constants and variables: the pieces, which a path can hold as they are. */
  readonly pieces?: readonly (string | { readonly variable: string })[];
}

export interface JavaRow {
  /** What the TypeScript expression calls it: a link's name, `row` or `vars`. */
  readonly name: string;
  readonly columns: readonly TalendColumn[];
  /** Where a column is not simply read from the row of that name. */
  readonly read?: (column: TalendColumn) => JavaValue | undefined;
}

/** The functions throw `Unconvertible` for what they do not know. */
export interface JavaScope {
  /** By their names in Java: `row1`, `input_row`, `Var`. */
  readonly rows: Readonly<Record<string, JavaRow | undefined>>;
  /** `context.NAME` */
  context(name: string): JavaValue;
  /** `globalMap.get(KEY)` */
  global(key: string): JavaValue;
  /** A name that Talend's generated class has, such as `jobName` or `pid`. Undefined for any other. */
  jobField(name: string): JavaValue | undefined;
}
