// What a component's file must export.

import { z } from 'zod';
import { formatPath, type SettingPath } from '../../model/diagnostic.ts';
import { findFaults } from '../../model/schema-faults.ts';
import { identifier } from '../../model/setting-schemas.ts';
import type { ComponentFile } from './component-file.ts';
import { ComponentFault } from './component-fault.ts';

type OwnFunction = (...given: unknown[]) => unknown;

const ownFunction = z.custom<OwnFunction>((value) => typeof value === 'function', 'must be a function');
const plainFunction = ownFunction.refine(
  (value) => value.constructor === Function,
  'cannot be async or a generator. It passes its rows to `emit`',
);

/** A list, or a function of the settings and the input's columns that gives one. */
const listed = z.custom<readonly unknown[] | OwnFunction>(
  (value) => Array.isArray(value) || typeof value === 'function',
  'must be a list, or a function that gives one',
);

const output = z.strictObject({
  role: z.enum(['main', 'reject']).optional(),
  keeps: listed.optional(),
  changes: listed.optional(),
  adds: listed.optional(),
});

const described = z.strictObject({
  title: z.string().min(1),
  description: z.string().min(1),
  aliases: z.array(z.string().min(1)).default([]),
  icon: z.string().default('box'),
  settings: z
    .record(identifier, z.instanceof(z.ZodType, { error: 'must be a schema, such as z.string()' }))
    .default({}),
  summary: ownFunction.optional(),
  check: ownFunction.optional(),
});

const transform = described.extend({
  outputs: z
    .record(identifier, output)
    .refine((outputs) => Object.keys(outputs).length > 0, 'must not be empty')
    .default({ out: {} }),
  sequential: z.boolean().optional(),
});

const FORMS = {
  eachRow: transform.extend({ eachRow: plainFunction }),
  eachGroup: transform.extend({ groupBy: listed, eachGroup: plainFunction }),
  read: described.extend({ columns: listed, read: ownFunction }),
};

export type Definition = z.infer<(typeof FORMS)[keyof typeof FORMS]>;
export type TransformDefinition = Exclude<Definition, { read: unknown }>;
export type OutputDefinition = z.infer<typeof output>;
export type Listed = z.infer<typeof listed>;

export function functionNameOf(definition: Definition): keyof typeof FORMS {
  return 'read' in definition ? 'read' : 'eachGroup' in definition ? 'eachGroup' : 'eachRow';
}

/** `message` is the rest of a sentence about that part of the definition. */
export function definitionFault(file: ComponentFile, path: SettingPath, message: string, at = path): ComponentFault {
  const subject = path.length === 0 ? 'The definition' : `\`${formatPath(path)}\``;
  return new ComponentFault(`${subject} ${message}`, file.lineAt(at));
}

export function parseDefinition(exported: unknown, file: ComponentFile): Definition {
  const members = z.looseObject({}).safeParse(exported).data ?? {};
  const [form, ...others] = Object.entries(FORMS).flatMap(([name, schema]) => (name in members ? [schema] : []));
  if (form === undefined || others.length > 0)
    throw definitionFault(file, [], 'needs exactly one of `eachRow`, `eachGroup` and `read`.');
  if ('name' in members) throw definitionFault(file, ['name'], 'is not needed: a component is named after its file.');
  const [fault] = findFaults(form, exported);
  if (fault === undefined) return form.parse(exported);
  const { path, message, unknownKey } = fault;
  throw definitionFault(file, path, message.replace('has no setting', 'cannot have'), [...path, unknownKey ?? '']);
}
