import { z } from 'zod';
import { derived } from '../../../model/column-types.ts';
import { declaredColumn, expression } from '../../../model/setting-schemas.ts';
import type { Column } from '../../../model/values/column.ts';
import type { CodeRequest } from '../../expression.ts';

/** Renames follow names through statements as through an expression. */
const statements = expression.meta({ editor: 'statements' });

export const codeSettings = z.strictObject({
  columns: z.array(declaredColumn).default([]).meta({
    title: 'Columns',
    description: 'What the code emits. With none, it emits the columns of its input.',
  }),
  keepColumns: z
    .boolean()
    .default(false)
    .meta({
      title: 'Keep the input’s columns',
      description: 'They come first. One that is also declared takes the declared type.',
      when: { columns: 'set' },
    }),
  start: statements.optional().meta({
    title: 'Start',
    description: 'Runs before the first row. The other parts can use what it declares: let total = 0;',
    more: 'Before and after',
  }),
  code: statements.meta({
    title: 'Code',
    description:
      'Runs for each row, or with no input once. It can call `emit({ ...row })`, `reject("why")` and `print("text")`. `emit` needs an input or columns.',
  }),
  end: statements
    .optional()
    .meta({ title: 'End', description: 'Runs after the last row, and can emit rows too.', more: 'Before and after' }),
});

const text = z.string().catch('');
const draft = z.object({
  columns: z.array(declaredColumn.optional().catch(undefined)).catch([]),
  keepColumns: z.boolean().catch(false),
  start: text,
  code: text,
  end: text,
});

/** It takes unfinished settings too, since the editor helps while they are being written. */
export function codeRequestOf(settings: unknown, input: readonly Column[] | undefined): CodeRequest {
  const { columns, keepColumns, ...parts } = draft.parse(settings);
  const own = columns.flatMap((one) => (one ? derived(one.name, one.type, one.nullable) : []));
  if (own.length === 0) return { parts, input, output: input ?? [] };
  const all = [...(keepColumns ? (input ?? []) : []), ...own];
  return { parts, input, output: [...new Map(all.map((one) => [one.name, one])).values()] };
}
