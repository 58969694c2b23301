// Writing a test file.

import { cellOf } from '../cell-text.ts';
import { namesOf } from '../column-types.ts';
import type { TracedRow } from '../trace.ts';
import type { Column } from '../values/column.ts';
import type { TestFile } from './test-file.ts';

export function asTable(columns: readonly Column[], rows: readonly TracedRow[]): unknown[] {
  const names = namesOf(columns);
  return rows.length === 0 ? [] : [names, ...rows.map((row) => names.map((name) => cellOf(row, name)))];
}

/** Each key and each row starts a line of its own. */
export function formatTestFile(file: TestFile): string {
  return `${format(file, '')}\n`;
}

function format(value: unknown, indent: string): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const spread = (lines: readonly string[]) => `\n${lines.map((line) => inner + line).join(',\n')}\n${indent}`;
  if (Array.isArray(value)) {
    const items = value.map((item) => format(item, inner));
    return `[${value.some(Array.isArray) ? spread(items) : items.join(', ')}]`;
  }
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${JSON.stringify(key)}: ${format(member, inner)}`);
  return members.length === 0 ? '{}' : `{${spread(members)}}`;
}
