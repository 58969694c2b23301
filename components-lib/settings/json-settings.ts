// What the readers of JSON share.

import { z } from 'zod';
import { columnList } from '../../model/setting-schemas.ts';
import { nameInSource, type Column } from '../../model/values/column.ts';
import { NO_PATH, parsePath, placeOf } from '../../model/values/json-path.ts';
import type { Surroundings } from '../component.ts';

export const jsonSettings = {
  records: z
    .string()
    .min(1)
    .refine((text) => parsePath(text) !== undefined, NO_PATH)
    .optional()
    .meta({
      title: 'Records',
      description: 'Their path, such as data.items or data[*].orders. Unless set: the outermost list, or each line.',
    }),
  columns: columnList.meta({
    title: 'Columns',
    description:
      'Each is found by its name or "from": a key, a path such as address.city, or ../id outside the record.',
  }),
  format: z.enum(['document', 'lines']).optional().meta({
    title: 'Format',
    description: 'Detected, unless it is set. A bad line of JSON Lines is a reject; a broken document fails the job.',
    more: 'Layout',
    unset: 'detected',
  }),
};

export function checkColumnPaths(surroundings: Surroundings, columns: readonly Column[], records = ''): void {
  for (const [at, column] of columns.entries()) {
    const place = placeOf(nameInSource(column), parsePath(records) ?? []);
    if (typeof place === 'string')
      surroundings.fault(['columns', at, column.from === undefined ? 'name' : 'from'], `${place}.`);
  }
}
