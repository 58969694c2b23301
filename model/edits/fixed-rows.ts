// The cells of a `fixed-rows` node. A row's cells go by position, so they must follow every change in its columns.

import type { Job } from '../job.ts';
import { parseType } from '../values/column.ts';
import { formatValue } from '../values/text-form.ts';
import { writtenValue } from '../values/written-value.ts';
import { freeName } from './names.ts';
import { itemsOf, textAt, valueAt } from './setting-values.ts';
import { setSetting } from './settings.ts';

/** What a pasted column may turn out to be, the narrowest first. */
const GUESSES = ['int', 'decimal(18,2)', 'boolean', 'date', 'time', 'timestamp'];
const PASTED_CELL = /(?:"((?:[^"]|"")*)"|([^\t\r\n]*))(\t|\r\n?|\n|$)/gy;

export function holdsText(column: unknown): boolean {
  return textAt(column, ['type'])?.startsWith('string') ?? true;
}

export function isNullable(column: unknown): boolean {
  return valueAt(column, ['nullable']) === true;
}

export function blankCell(column: unknown): '' | null {
  return isNullable(column) || !holdsText(column) ? null : '';
}

/** Gives a node other columns. Those that it had are known by their identity, and take their cells along. */
export function withColumnsAndCells(job: Job, node: string, columns: readonly unknown[]): Job {
  const before = itemsOf(job.nodes[node]?.columns);
  const rows = itemsOf(job.nodes[node]?.rows).map((row) => {
    const cells = itemsOf(row);
    const cellOf = (column: unknown) => {
      const cell = cells[before.indexOf(column)];
      return cell === undefined ? blankCell(column) : cell;
    };
    return [...columns.map(cellOf), ...cells.slice(before.length)];
  });
  return setSetting(setSetting(job, node, ['columns'], columns), node, ['rows'], rows);
}

/** Cells as a spreadsheet puts them on the clipboard. */
export function pastedCells(text: string): string[][] {
  const rows: string[][] = [[]];
  for (const [, quoted, plain = '', end] of text.replace(/\r?\n$/, '').matchAll(PASTED_CELL)) {
    rows.at(-1)?.push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === '') break;
    if (end !== '\t') rows.push([]);
  }
  return rows;
}

/**
 * Lays cells over the rows from one cell on, and adds the rows and columns that they need. Their first line is a header
 * if the node has no columns yet, or if it repeats their names.
 */
export function withPastedCells(
  job: Job,
  node: string,
  pasted: readonly (readonly string[])[],
  start: { readonly row: number; readonly column: number },
): Job {
  const columns = [...itemsOf(job.nodes[node]?.columns)];
  const nameOf = (column: unknown) => textAt(column, ['name']) ?? '';
  const [first = []] = pasted;
  const hasHeader = columns.length === 0 || first.every((cell, at) => cell === nameOf(columns[start.column + at]));
  const lines = pasted.slice(hasHeader ? 1 : 0);
  const width = pasted.reduce((most, { length }) => Math.max(most, length), 0);
  const hasOtherRows = start.row > 0 || itemsOf(job.nodes[node]?.rows).length > lines.length;

  for (let at = columns.length - start.column; at < width; at++) {
    const name = freeName((hasHeader && first[at]?.trim()) || `column${columns.length + 1}`, columns.map(nameOf));
    const texts = lines.map((line) => line[at] ?? '');
    columns.push({ name, type: typeOfTexts(texts), ...((hasOtherRows || texts.includes('')) && { nullable: true }) });
  }
  const widened = withColumnsAndCells(job, node, columns);
  const rows = [...itemsOf(widened.nodes[node]?.rows)];
  for (const [at, line] of lines.entries()) {
    const cells = itemsOf(rows[start.row + at]);
    const laid = columns.map((column, index) => {
      const cell = line[index - start.column] ?? cells[index];
      return cell === undefined || line[index - start.column] === '' ? blankCell(column) : cell;
    });
    rows[start.row + at] = [...laid, ...cells.slice(columns.length)];
  }
  return setSetting(widened, node, ['rows'], rows);
}

/** Only a type that gives each text back as it is, so that `007` stays text. */
function typeOfTexts(texts: readonly string[]): string {
  const given = texts.filter((text) => text !== '');
  return GUESSES.find((type) => given.length > 0 && given.every((text) => isTextForm(text, type))) ?? 'string';
}

function isTextForm(text: string, typeName: string): boolean {
  const type = parseType(typeName);
  try {
    if (type === undefined) return false;
    const value = writtenValue(text, type);
    return [formatValue(value, type), String(value)].includes(text);
  } catch {
    return false;
  }
}
