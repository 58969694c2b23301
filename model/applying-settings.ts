// Which settings apply, given a node's others. The settings need not be valid.

import type { SettingPath } from './diagnostic.ts';
import { valueAt } from './edits/setting-values.ts';
import type { SettingCondition } from './form-marks.ts';
import type { SettingSchema } from './setting-schemas.ts';
import { parseType, type Column } from './values/column.ts';

export interface NodeSettings {
  readonly schema: SettingSchema;
  readonly values: unknown;
  /** The columns that come in. */
  readonly columns: readonly Column[];
}

export function schemaAt(schema: SettingSchema | undefined, path: SettingPath): SettingSchema | undefined {
  return path.reduce((outer, step) => (typeof step === 'number' ? outer?.items : outer?.properties?.[step]), schema);
}

/** Whether the `when` of the setting at this path holds. */
export function applies(node: NodeSettings, path: SettingPath): boolean {
  return Object.entries(schemaAt(node.schema, path)?.when ?? {}).every(([key, condition]) => {
    const other = nearestSetting(node.schema, path, key);
    const value = other && (valueAt(node.values, other) ?? schemaAt(node.schema, other)?.default);
    return holds(condition, value, node.columns);
  });
}

/** The path of the setting with this key that stands beside `path`, or beside something that `path` is in. */
export function nearestSetting(schema: SettingSchema, path: SettingPath, key: string): SettingPath | undefined {
  return path.map((_step, depth) => [...path.slice(0, depth), key]).findLast((other) => schemaAt(schema, other));
}

function holds(condition: SettingCondition, value: unknown, columns: readonly Column[]): boolean {
  if (typeof condition === 'string') return isFilled(value) === (condition === 'set');
  if (!('kinds' in condition)) return condition.some((one) => one === value);
  // While the column is unknown, so is what suits it.
  const type = parseType(columns.find(({ name }) => name === value)?.type ?? '');
  return type === undefined || condition.kinds.includes(type.kind);
}

function isFilled(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : value !== undefined && value !== '';
}
