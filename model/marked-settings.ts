import type { SettingPath } from './diagnostic.ts';
import { isRecord } from './edits/setting-values.ts';
import type { SettingMark, SettingSchema } from './setting-schemas.ts';

export interface MarkedSetting {
  readonly mark: SettingMark;
  readonly text: string;
  readonly path: SettingPath;
  /** The link that the nearest enclosing `link` setting names. */
  readonly link?: string;
}

/** Every marked text in a node's settings, which need not be valid. */
export function markedSettings(
  schema: SettingSchema,
  value: unknown,
  path: SettingPath = [],
  link?: string,
): MarkedSetting[] {
  if (schema.anyOf) return schema.anyOf.flatMap((form) => markedSettings(form, value, path, link));
  if (typeof value === 'string') return schema.mark ? [{ mark: schema.mark, text: value, path, link }] : [];
  const { items, properties = {} } = schema;
  if (Array.isArray(value)) {
    return items ? value.flatMap((item, at) => markedSettings(items, item, [...path, at], link)) : [];
  }
  if (!isRecord(value)) return [];
  const members = Object.entries(properties);
  const named = members.map(([key, { mark }]) => mark?.role === 'link' && value[key]).find(Boolean);
  const enclosing = typeof named === 'string' ? named : link;
  return members.flatMap(([key, member]) => markedSettings(member, value[key], [...path, key], enclosing));
}
