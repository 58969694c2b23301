// Where the parts of a version lie among a dimension's columns.

import type { Column } from '../../../model/values/column.ts';

/** What each column is for. Only `changedAt` need not be one of the dimension's. */
export interface ColumnRoles {
  readonly keys: readonly string[];
  readonly type2: readonly string[];
  readonly type1?: readonly string[];
  readonly type0?: readonly string[];
  readonly untracked?: readonly string[];
  readonly changedAt?: string;
  readonly surrogateKey: string;
  /** Without these two, a key has one row. */
  readonly validFrom?: string;
  readonly validTo?: string;
  readonly current?: string;
  readonly version?: string;
  readonly lastSeen?: string;
}

export type DimensionLayout = ReturnType<typeof dimensionLayout>;

/** Gives indexes into a row's values. That of a column which the dimension lacks is undefined. */
export function dimensionLayout(columns: readonly Column[], roles: ColumnRoles, openEnd: string | undefined) {
  const indexOf = (wanted: string) => columns.findIndex(({ name }) => name === wanted);
  const one = (name: string | undefined) => (name === undefined ? undefined : indexOf(name));
  const many = (names: readonly string[] = []) => names.map(indexOf);
  const isByDay = columns.some(({ name, type }) => name === roles.validFrom && type === 'date');
  return {
    type2: many(roles.type2),
    type1: many(roles.type1),
    type0: many(roles.type0),
    untracked: many(roles.untracked),
    surrogateKey: indexOf(roles.surrogateKey),
    from: one(roles.validFrom),
    to: one(roles.validTo),
    current: one(roles.current),
    version: one(roles.version),
    lastSeen: one(roles.lastSeen),
    openEnd: openEnd ?? null,
    /** Where a version starts that a change at this date or timestamp makes. */
    startOf: (time: string) => (isByDay ? time.slice(0, 10) : time.length === 10 ? `${time} 00:00:00` : time),
  };
}
