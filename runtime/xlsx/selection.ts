// Which cells the settings `sheet` and `range` mean.

import { parseArea, WHOLE_SHEET, type Area, type SheetArea } from '../../model/values/cell-range.ts';
import { showValue } from '../../model/values/row-error.ts';
import { fileError } from '../files/file-error.ts';
import { listed } from '../records/header-match.ts';
import { tablesOf, type Sheet, type Table, type Workbook } from './workbook.ts';

export interface Place {
  /** A name, or a position among the tabs, from 1. */
  readonly sheet?: string | number;
  /** Cells in A1 notation, a defined name or a table. */
  readonly range?: string;
  /** Hidden ones too. */
  readonly allSheets?: boolean;
}

export interface Selection {
  readonly sheet: Sheet;
  readonly area: Area;
  /** The one that `range` names. */
  readonly table?: Table;
}

const isSame = (a: string, b: string) => a.trim().toLowerCase() === b.trim().toLowerCase();

/** Where the settings leave the sheet open, there is one for each visible sheet, in the order of the tabs. */
export async function select(book: Workbook, { sheet: wanted, range, allSheets = false }: Place): Promise<Selection[]> {
  const chosen = wanted === undefined ? undefined : findSheet(book, wanted);
  const given = range === undefined ? undefined : parseArea(range);
  if (range !== undefined && given === undefined) return [await findNamed(book, range, chosen)];
  // Nobody reads rows from one cell, so it is where they start.
  const area = given?.isCell ? { ...given, bottom: Infinity, right: Infinity } : (given ?? WHOLE_SHEET);
  const sheet = sheetOf(book, given, chosen);
  if (sheet !== undefined) return [{ sheet, area }];
  const visible = book.sheets.filter(({ isHidden, part }) => (allSheets || !isHidden) && part !== undefined);
  if (visible.length === 0)
    throw fileError(book.zip.file, `has no visible sheet with cells. Set "sheet". ${sheetsOf(book)}`);
  return visible.map((one) => ({ sheet: one, area }));
}

function sheetsOf({ sheets }: Workbook): string {
  return `Its sheets are ${listed(sheets.map(({ name }) => name))}.`;
}

function findSheet(book: Workbook, wanted: string | number): Sheet {
  const { sheets, zip } = book;
  const sheet =
    typeof wanted === 'number'
      ? sheets[wanted - 1]
      : (sheets.find(({ name }) => name === wanted) ?? sheets.find(({ name }) => isSame(name, wanted)));
  if (sheet === undefined) throw fileError(zip.file, `has no sheet ${showValue(wanted)}. ${sheetsOf(book)}`);
  if (sheet.part === undefined)
    throw fileError(zip.file, `has no cells on ${showValue(sheet.name)}. ${sheetsOf(book)}`);
  return sheet;
}

function sheetOf(book: Workbook, area: SheetArea | undefined, chosen: Sheet | undefined): Sheet | undefined {
  return area?.sheet === undefined ? chosen : agreed(book, findSheet(book, area.sheet), chosen);
}

function agreed({ zip }: Workbook, sheet: Sheet, chosen: Sheet | undefined): Sheet {
  if (chosen === undefined || chosen === sheet) return sheet;
  throw fileError(
    zip.file,
    `has that range on ${showValue(sheet.name)}, not on ${showValue(chosen.name)}. Leave "sheet" out.`,
  );
}

async function findNamed(book: Workbook, range: string, chosen: Sheet | undefined): Promise<Selection> {
  const { file } = book.zip;
  const defined = book.names.filter(({ name }) => isSame(name, range) || isSame(name, `_xlnm.${range}`));
  const match =
    defined.find(({ scope }) => scope !== undefined && chosen !== undefined && book.sheets[scope] === chosen) ??
    defined.find(({ scope }) => scope === undefined) ??
    (defined.length === 1 ? defined[0] : undefined);
  if (match !== undefined) {
    const area = parseArea(match.formula);
    const sheet = sheetOf(book, area, chosen);
    if (area && sheet) return { sheet, area };
    throw fileError(
      file,
      `defines ${range} as ${showValue(match.formula)}, which is not one block of cells. Set "range" to one, such as A1:D20.`,
    );
  }
  if (defined.length > 0) throw fileError(file, `defines ${range} on several sheets. Set "sheet" to one of them.`);

  const known = book.names.map(({ name }) => name).filter((name) => !name.startsWith('_xl'));
  for (const sheet of book.sheets) {
    for (const table of await tablesOf(book, sheet)) {
      if (isSame(table.name, range)) return { sheet: agreed(book, sheet, chosen), area: table.area, table };
      known.push(table.name);
    }
  }
  const advice = known.length > 0 ? `It has ${listed(known)}.` : 'Set "range" to cells, such as A1:D20.';
  throw fileError(file, `has no table or defined name ${showValue(range)}. ${advice}`);
}
