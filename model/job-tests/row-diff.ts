// Rows that differ, as a table of text.

import { cellOf, cellText } from '../cell-text.ts';
import type { Cell, LinkDifference, TracedRow } from '../trace.ts';
import { isNumberKind, typeOf, type Column } from '../values/column.ts';

const MOST_ROWS = 20;
const MOST_CHARACTERS = 40;
/** What is shown of a long text before the place where it differs. */
const LEAD_CHARACTERS = 10;
/** With more, columns in which no changed row differs are left out. */
const MOST_COLUMNS = 8;

/** In a change, `one` is the expected row. */
type Differences = Pick<LinkDifference, 'missing' | 'extra' | 'changed'>;

/** `-` marks a row that was expected and did not come, `+` one that came unexpected, and `~` one that has changed. */
export function rowDiff({ missing, extra, changed }: Differences, all: readonly Column[]): string[] {
  const changes = changed.shown.slice(0, MOST_ROWS);
  const differs = ({ name }: Column) => changes.some(({ one, many }) => cellOf(one, name) !== cellOf(many, name));
  const isNarrowed = all.length > MOST_COLUMNS && missing.count + extra.count === 0;
  const columns = all.filter((column, at) => !isNarrowed || at < 2 || differs(column));
  const plain = (mark: string) => (row: TracedRow) => [
    mark,
    ...columns.map((column) => showCell(cellOf(row, column.name), column)),
  ];
  const lines = aligned([
    ['', ...columns.map(({ name }) => visible(name))],
    ...changes.map(({ one, many }) => ['~', ...columns.map((column) => showChange(one, many, column))]),
    ...missing.shown.slice(0, MOST_ROWS).map(plain('-')),
    ...extra.shown.slice(0, MOST_ROWS).map(plain('+')),
  ]);
  const unseen = [changed, missing, extra].reduce((sum, { count }) => sum + Math.max(0, count - MOST_ROWS), 0);
  return unseen === 0 ? lines : [...lines, `… and ${unseen} more`];
}

function showChange(expected: TracedRow, found: TracedRow, column: Column): string {
  const [before, after] = [cellOf(expected, column.name), cellOf(found, column.name)];
  if (before === after) return showCell(before, column);
  const [a, b] = [Array.from(String(before)), Array.from(String(after))];
  const parting = a.findIndex((character, at) => character !== b[at]);
  const shared = parting < 0 ? a.length : parting;
  const start = shared < MOST_CHARACTERS ? 0 : shared - LEAD_CHARACTERS;
  return `${showCell(before, column, start)} → ${showCell(after, column, start)}`;
}

function showCell(cell: Cell, column: Column, start = 0): string {
  const type = typeOf(column);
  if (cell === null) return 'null';
  if (typeof cell !== 'string' || isNumberKind(type.kind)) return cellText(cell, type);
  const characters = Array.from(cell);
  const end = start + MOST_CHARACTERS;
  const quoted = visible(JSON.stringify(characters.slice(start, end).join('')));
  return `${start > 0 ? '…' : ''}${quoted}${characters.length > end ? '…' : ''}`;
}

/** Escapes what cannot be seen or would steer a terminal, and an accent that looks like a part of its letter. */
function visible(text: string): string {
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const unseen = text === text.normalize() ? /(?! )[\p{Z}\p{Cc}\p{Cf}]/gu : /(?! )[\p{Z}\p{Cc}\p{Cf}\p{M}]/gu;
  return text.replace(unseen, (character) => character.split('').map(escape).join(''));
}

function aligned(lines: readonly (readonly string[])[]): string[] {
  const widthOf = (text = '') => Array.from(text).length;
  const widths = (lines[0] ?? []).map((_name, at) => Math.max(...lines.map((cells) => widthOf(cells[at]))));
  const padded = (cell: string, at: number) => cell + ' '.repeat((widths[at] ?? 0) - widthOf(cell));
  return lines.map((cells) => cells.map(padded).join('  ').trimEnd());
}
