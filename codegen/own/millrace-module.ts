// What a project's own component gets by importing 'millrace'. declarations.ts has the types.

import { z } from 'zod';
import { columnType, declaredColumn, newColumnName, marked, type SettingMark } from '../../model/setting-schemas.ts';
import type { TypeKind } from '../../model/values/column.ts';
import * as exact from '../../model/values/exact.ts';

export const MILLRACE = 'millrace';

const TEXT_KINDS = ['string', 'date', 'time', 'timestamp', 'json'] as const;

const wantedKinds = z.union(
  [z.array(z.enum(TEXT_KINDS)), z.tuple([z.enum(['number', 'exact', 'boolean', 'bytes'])])],
  `inputColumn takes any of ${TEXT_KINDS.join(', ')}, or one of number, exact, boolean and bytes`,
);

type WantedKind = z.infer<typeof wantedKinds>[number];

/** Empty if the setting takes any column. */
export function kindsWantedBy(mark: SettingMark | undefined): readonly WantedKind[] {
  return mark && 'kinds' in mark ? wantedKinds.parse(mark.kinds) : [];
}

export function typeKindsOf(wanted: WantedKind): TypeKind[] {
  if (wanted === 'number') return ['int', 'decimal', 'double'];
  return wanted === 'exact' ? ['int', 'decimal'] : [wanted];
}

/** As the rows' type knows a column of that kind. */
export function holdingOf(wanted: WantedKind): string {
  return TEXT_KINDS.some((kind) => kind === wanted) ? 'text' : wanted;
}

function inputColumn(...kinds: unknown[]) {
  const { error } = wantedKinds.safeParse(kinds);
  if (error) throw new TypeError(error.issues[0]?.message);
  const mark = { role: 'column', of: ['in'], kinds } as const;
  return marked(mark);
}

export const MILLRACE_VALUES = {
  defineComponent: (definition: unknown) => definition,
  z,
  inputColumn,
  newColumnName,
  columnType,
  columnList: z.array(declaredColumn).min(1),
  filePath: marked({ role: 'path' }),
  template: marked({ role: 'text' }, z.string()),
  exact,
};

/** The others exist only while a job is checked. */
export const RUNNING_VALUES: readonly string[] = ['exact'];

export const MILLRACE_TYPES: readonly string[] = ['Column', 'Exact', 'Row', 'Value'];
