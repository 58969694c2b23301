// Writes docs/components.md from the components' own definitions.

import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { format } from 'prettier';
import { componentOutlines } from '../components-lib/index.ts';
import { inGroups } from '../model/component-groups.ts';
import type { ComponentOutline, PortOutline } from '../model/outline.ts';
import type { SettingMark, SettingSchema } from '../model/setting-schemas.ts';

export const REFERENCE_FILE = fileURLToPath(new URL('../docs/components.md', import.meta.url));

const INTRODUCTION = `# Components

<!-- Written by scripts/component-reference.ts from components-lib/. Edit those, and run it again. -->

A node names its \`component\`, and has that component's settings beside it. A link that names no port uses the first.
\`keys[].column\` below means the \`column\` of each item in the list \`keys\`.

[The job file](job-file.md#what-nodes-do-to-columns-and-rows) has the columns and the row order that each gives.
See also [expressions](expressions.md), [CSV files](reference/csv.md), [databases](reference/databases.md) and
[partitioning](partitioning.md). A project can add [components of its own](reference/own-components.md).`;

const ROLES: Record<SettingMark['role'], string> = {
  name: 'name',
  'own-column': 'column',
  column: 'column',
  'link-column': 'column',
  link: 'link',
  variable: 'context variable',
  node: 'node',
  expression: 'expression',
  type: 'column type',
  path: 'path',
  url: 'URL',
  table: 'table name',
  text: 'text',
  sql: 'SQL',
};

const TYPES: Record<NonNullable<SettingSchema['type']>, string> = {
  object: 'object',
  array: 'list',
  string: 'text',
  number: 'number',
  integer: 'whole number',
  boolean: '`true`, `false`',
  null: '`null`',
};

export function componentReference(): Promise<string> {
  const groups = inGroups(componentOutlines());
  const page = [
    INTRODUCTION,
    '## Contents',
    ...groups.flatMap(({ title, members }) => [`### ${title}`, contents(members)]),
    ...groups.flatMap(({ members }) => members.map(section)),
  ];
  return format(page.join('\n\n'), { parser: 'markdown' });
}

function contents(outlines: readonly ComponentOutline[]): string {
  const rows = outlines.map(({ name, description }) => [`[${code(name)}](#${name})`, description]);
  return table(['Component', 'What it does'], rows);
}

function section({ name, description, aliases, inputs, outputs, settings }: ComponentOutline): string {
  const rows = settingRows(settings, '');
  const namesItsOutputs = settings.properties?.outputs !== undefined;
  return [
    `## ${name}`,
    description,
    [
      `- Inputs: ${ports(inputs)}`,
      `- Outputs: ${namesItsOutputs ? 'one for each of its `outputs`' : ports(outputs)}`,
      `- In other tools: ${aliases.join(', ')}`,
    ].join('\n'),
    rows.length > 0 ? table(['Setting', 'Takes', 'Default', 'Meaning'], rows) : 'It has no settings.',
  ].join('\n\n');
}

function ports(all: readonly PortOutline[]): string {
  const described = all.map(({ name, many, optional }) => {
    const notes = [many && 'many links', optional && 'optional'].filter(Boolean).join(', ');
    return notes ? `${code(name)} (${notes})` : code(name);
  });
  return described.join(', ') || 'none';
}

function settingRows(schema: SettingSchema, path: string): string[][] {
  if (schema.items) return settingRows(schema.items, `${path}[]`);
  if (schema.anyOf) return schema.anyOf.flatMap((form) => settingRows(form, path));
  return Object.entries(schema.properties ?? {}).flatMap(([key, setting]) => {
    const name = path === '' ? key : `${path}.${key}`;
    const fallback = schema.required?.includes(key) ? 'required' : defaultOf(setting);
    return [[code(name), takes(setting), fallback, setting.description ?? ''], ...settingRows(setting, name)];
  });
}

function takes({ enum: choices, anyOf, items, mark, type }: SettingSchema): string {
  if (choices) return choices.map(code).join(', ');
  if (anyOf) return anyOf.map(takes).join(' or ');
  if (items) return items.type === 'object' ? 'list' : `list, each a ${takes(items)}`;
  return mark ? ROLES[mark.role] : TYPES[type ?? 'object'];
}

function defaultOf({ default: value }: SettingSchema): string {
  if (value === undefined) return '';
  return code(typeof value === 'string' ? value : JSON.stringify(value));
}

function code(text: string): string {
  return `\`${text}\``;
}

function table(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [heading, heading.map(() => '---'), ...rows].map(line).join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await writeFile(REFERENCE_FILE, await componentReference());
