// A node's settings in generated code: their values, and the type by which the component's function knows them.

import { literal, object, propertyKey } from '../../components-lib/code.ts';
import type { Emitter } from '../../components-lib/emitter.ts';
import { formatPath, type SettingPath } from '../../model/diagnostic.ts';
import { isRecord, itemsOf } from '../../model/edits/setting-values.ts';
import type { MarkedSetting } from '../../model/marked-settings.ts';
import type { SettingSchema } from '../../model/setting-schemas.ts';
import { holdingOf, kindsWantedBy } from './millrace-module.ts';

/** Variables are filled in, and paths made absolute, when the job runs. */
export function settingsValue(emitter: Emitter, settings: object, marks: readonly MarkedSetting[]): string {
  const roles = new Map(marks.map(({ path, mark }) => [formatPath(path), mark.role]));
  function write(value: unknown, path: SettingPath): string | undefined {
    if (value === undefined) return undefined;
    if (Array.isArray(value))
      return `[${itemsOf(value)
        .map((item, at) => write(item, [...path, at]))
        .join(', ')}]`;
    if (isRecord(value)) return object(Object.entries(value).map(([key, one]) => [key, write(one, [...path, key])]));
    const role = roles.get(formatPath(path));
    if (typeof value !== 'string' || (role !== 'path' && role !== 'text')) return literal(value);
    return role === 'path' ? `subjob.resolvePath(${emitter.text(value)})` : emitter.text(value);
  }
  return write(settings, []) ?? '{}';
}

export function settingsType(schema: SettingSchema): string {
  const { anyOf, enum: choices, items, properties, required = [], mark, type = 'string' } = schema;
  if (anyOf) return anyOf.map(settingsType).join(' | ');
  if (choices) return choices.map(literal).join(' | ');
  if (items) return `(${settingsType(items)})[]`;
  if (properties) {
    const members = Object.entries(properties).map(
      ([key, one]) => `${propertyKey(key)}${required.includes(key) ? '' : '?'}: ${settingsType(one)}`,
    );
    return `{ ${members.join('; ')} }`;
  }
  const [kind] = kindsWantedBy(mark);
  if (kind) return `string & { holds: ${literal(holdingOf(kind))} }`;
  return type === 'integer' ? 'number' : type;
}
