// What a Java expression may read.

import type { TalendColumn } from '../schema.ts';
import type { JavaValue } from './values.ts';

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
