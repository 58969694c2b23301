// A Talend node as text for people: all that it takes to build it again, and nothing that only served Talend's editor.

import type { Parameter, TalendNode } from '../item/process.ts';
import type { TalendColumn } from '../schema.ts';
import { mapperLines } from './mapper-text.ts';
import { hideValue, namesSecret } from './masking.ts';

const NOISE_FIELDS = /^(TECHNICAL|LABEL|IMAGE|COLOR|EXTERNAL|BUTTON|PROPERTY_TYPE|SCHEMA_TYPE|GUESS_SCHEMA)$/;
const NOISE =
  /^(UNIQUE_NAME|LABEL|HINT|COMMENT|CONNECTION_FORMAT|ACTIVATE|START|STARTABLE|SUBTREE_START|END_OF_FLOW|INFORMATION|UPDATE_COMPONENTS|TSTATCATCHER_STATS|VALIDATION_RULES\w*|LINK_STYLE|SCHEMA_OPT_NUM|ROWS_BUFFER_SIZE|JAVA_LIBRARY_PATH|COMPONENT_NAME|FAMILY|VERSION)$/;
const EMPTY = /^(|""|false|\/\/import java\.util\.List;)$/;

export function nodeText(node: TalendNode): string {
  const settings = [...node.parameters].flatMap(([name, parameter]) => settingLines(name, parameter));
  const mapper = mapperLines(node.element);
  const schemas = mapper.length > 0 ? [] : node.schemas.filter(({ columns }) => columns.length > 0);
  const sections = [
    [node.component, ...settings],
    mapper,
    ...schemas.map(({ connector, columns }) => [`Schema ${connector}:`, ...columns.map(columnLine)]),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n').replace(/\r\n?/g, '\n'))
    .join('\n\n');
}

function settingLines(name: string, { field, value, rows, isShown }: Parameter): string[] {
  if (name === 'PROPERTIES' && value.startsWith('{')) return storedLines(value);
  if (!isShown || NOISE_FIELDS.test(field) || NOISE.test(name)) return [];
  if (rows.length > 0) return [`${name}:`, ...rows.map((row) => `  ${rowText(row)}`)];
  return valueLines(name, value.trim(), field === 'PASSWORD');
}

function valueLines(name: string, value: string, isPassword = false): string[] {
  if (EMPTY.test(value)) return [];
  if (value !== 'true' && (isPassword || namesSecret(name))) return [`${name} = ${hideValue(value)}`];
  const lines = value.split(/\r\n?|\n/);
  return lines.length === 1 ? [`${name} = ${value}`] : [`${name}:`, ...lines.map((line) => `  ${line}`.trimEnd())];
}

/** In a table of headers or variables, one cell names what the next holds. */
function rowText(row: Parameter['rows'][number]): string {
  const cells = Object.entries(row).flatMap(([column, cell = '']) => (EMPTY.test(cell) ? [] : [{ column, cell }]));
  const naming = cells.findIndex(({ cell }) => /^"?[\w.-]+"?$/.test(cell) && namesSecret(cell));
  const holdsSecret = (column: string, at: number) =>
    namesSecret(column) || (naming >= 0 && at > naming && /VALUE|ARRAY/i.test(column));
  return cells
    .map(({ column, cell }, at) => `${column} = ${holdsSecret(column, at) ? hideValue(cell) : cell}`)
    .join(', ');
}

/** Newer components keep all their settings as one tree of JSON. */
function storedLines(json: string): string[] {
  const lines = new Set<string>();
  const isPlain = (value: unknown) => typeof value !== 'object' && value !== undefined;
  function gather(_key: string, part: unknown): unknown {
    const { name, storedValue, flags }: Partial<Record<string, unknown>> = { ...(typeof part === 'object' && part) };
    const wrapper: Partial<Record<string, unknown>> = { ...(typeof storedValue === 'object' && storedValue) };
    const value = [storedValue, wrapper.value, wrapper.name].find(isPlain) ?? wrapper['@items'];
    if (typeof name === 'string' && name !== 'schema' && value !== undefined) {
      const text = typeof value === 'string' ? value : JSON.stringify(value);
      const isPassword = JSON.stringify(flags ?? '').includes('ENCRYPT');
      if (!text.startsWith('{"type":"record"')) lines.add(valueLines(name, text, isPassword).join('\n'));
    }
    return part;
  }
  try {
    JSON.parse(json, gather);
  } catch {
    return ['PROPERTIES cannot be read.'];
  }
  return [...lines].filter(Boolean);
}

function columnLine({ name, type, nullable, isKey, length, precision, pattern, defaultValue, dbName }: TalendColumn) {
  const size = length ? `(${[length, ...(precision ? [precision] : [])].join(',')})` : '';
  const facts = [
    `${type === 'DecimalText' ? 'BigDecimal' : type}${size}`,
    isKey && 'key',
    !nullable && 'not null',
    type === 'Date' && pattern,
    defaultValue && `default ${namesSecret(name) ? hideValue(defaultValue) : defaultValue}`,
    dbName !== undefined && dbName !== name && `stored as ${dbName}`,
  ];
  return `  ${name} ${facts.filter(Boolean).join(', ')}`;
}
