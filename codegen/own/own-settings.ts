// Refuses the settings that a form could not show, or a job file not hold.

import { z } from 'zod';
import { formatPath, type SettingPath } from '../../model/diagnostic.ts';
import type { Editor } from '../../model/form-marks.ts';
import { NODE_KEYS } from '../../model/job.ts';
import { findFaults } from '../../model/schema-faults.ts';
import type { SettingSchema } from '../../model/setting-schemas.ts';
import type { ComponentFile } from './component-file.ts';
import { definitionFault } from './definition.ts';

/** The studio gives these a meaning of its own. */
const RESERVED = [...NODE_KEYS, 'outputs', 'recordTypes', 'vars', 'connection'];
const ROLES = ['column', 'name', 'type', 'path', 'text'];
const NO_FORM = 'has no form. Use text, numbers, booleans, enums of text, and lists, objects and unions of these.';

const TEXT_EDITORS = ['delimiter', 'encoding', 'date-pattern', 'lines', 'code-lines'] as const satisfies Editor[];

/** What `meta` may say of a setting's field. The other editors need a built-in component behind them. */
function formMarksFor({ type }: SettingSchema) {
  const editors = type === 'string' ? z.enum(TEXT_EDITORS) : z.enum(['yes-no']);
  const condition = z.union(
    [z.array(z.union([z.string(), z.boolean()])), z.enum(['set', 'unset'])],
    'must be a list of values, "set" or "unset"',
  );
  return z.looseObject({
    more: z.string().min(1).optional(),
    unset: z.string().optional(),
    editor: (type === 'string' || type === 'boolean'
      ? editors
      : z.custom(() => false, 'is only for text and booleans')
    ).optional(),
    when: z.record(z.string(), condition).optional(),
  });
}

/** As they are `written` in a job, and as the component gets them once they are `parsed`. */
export function describeSettings(
  file: ComponentFile,
  settings: z.ZodObject,
  isSource: boolean,
): Record<'written' | 'parsed', SettingSchema> {
  const reserved = Object.keys(settings.shape).find((name) => RESERVED.includes(name));
  if (reserved !== undefined)
    throw definitionFault(file, ['settings', reserved], 'has a name that Millrace uses itself. Rename it.');

  function check(part: SettingSchema, path: SettingPath): void {
    const { mark, anyOf = [], items, properties = {} } = part;
    if (!hasForm(part) || (mark && !ROLES.includes(mark.role))) throw definitionFault(file, path, NO_FORM);
    const [fault] = findFaults(formMarksFor(part), part);
    if (fault) throw definitionFault(file, path, `has a \`meta\` whose \`${formatPath(fault.path)}\` ${fault.message}`);
    if (isSource && mark?.role === 'column')
      throw definitionFault(file, path, 'names an input column, but `read` has no input.');
    for (const inner of [...anyOf, ...(items ? [items] : [])]) check(inner, path);
    for (const [name, inner] of Object.entries(properties)) check(inner, [...path, name]);
  }
  function describe(io: 'input' | 'output'): SettingSchema {
    // What it cannot describe gets no type, and so is refused by the check.
    const schema = z.toJSONSchema(settings, { io, unrepresentable: 'any' }) as SettingSchema;
    check(schema, ['settings']);
    return schema;
  }
  return { written: describe('input'), parsed: describe('output') };
}

function hasForm({ type, anyOf, items, properties, enum: choices }: SettingSchema): boolean {
  if (anyOf !== undefined || type === 'string') return true;
  if (type === 'array') return typeof items === 'object';
  if (type === 'object') return properties !== undefined;
  return choices === undefined && ['number', 'integer', 'boolean'].includes(type ?? '');
}
