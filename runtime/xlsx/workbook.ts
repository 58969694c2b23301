// What a workbook says about itself: its sheets, names, tables, formats and date system.

import { parseArea, type Area } from '../../model/values/cell-range.ts';
import { fileError } from '../files/file-error.ts';
import type { SourceFile } from '../files/source-file.ts';
import type { DateSystem } from '../text/serial-date.ts';
import { localName } from '../xml/xml-parser.ts';
import { unescapeCell } from './cell-escapes.ts';
import { readFormats, type NumberFormat } from './number-formats.ts';
import { OTHER_FORMATS } from './other-formats.ts';
import { SharedStrings } from './shared-strings.ts';
import { isTrue, relationsOf, visitPart } from './xml-part.ts';
import { damaged, openZip, type ZipArchive } from './zip-archive.ts';

export interface Sheet {
  readonly name: string;
  readonly isHidden: boolean;
  /** Undefined for one without cells, such as a chart. */
  readonly part: string | undefined;
}

export interface DefinedName {
  readonly name: string;
  readonly formula: string;
  /** The index of the only sheet on which it holds. */
  readonly scope: number | undefined;
}

export interface Table {
  readonly name: string;
  readonly area: Area;
  readonly columns: readonly string[];
  readonly hasHeader: boolean;
  readonly hasTotals: boolean;
}

export interface Workbook {
  readonly zip: ZipArchive;
  readonly sheets: readonly Sheet[];
  readonly names: readonly DefinedName[];
  readonly formats: readonly NumberFormat[];
  readonly strings: SharedStrings;
  readonly dateSystem: DateSystem;
  /** Whether LibreOffice Calc saved it. */
  readonly isFromCalc: boolean;
  /** Whether it asks to be calculated when it is opened, as those do that a library has written. */
  readonly awaitsCalculation: boolean;
  close(): Promise<void>;
}

const RELATED = [
  'worksheet',
  'chartsheet',
  'dialogsheet',
  'xlMacrosheet',
  'xlIntlMacrosheet',
  'styles',
  'sharedStrings',
];

export async function openWorkbook(file: SourceFile): Promise<Workbook> {
  const zip = await openZip(file);
  try {
    return await readWorkbook(zip, await findWorkbookPart(zip));
  } catch (error) {
    await zip.close();
    throw error;
  }
}

async function findWorkbookPart(zip: ZipArchive): Promise<string> {
  const [main] = await relationsOf(zip, '', ['officeDocument']);
  const part = main?.part ?? 'xl/workbook.xml';
  if (part.endsWith('.bin')) throw fileError(zip.file, OTHER_FORMATS.xlsb);
  if (main !== undefined || zip.has(part)) return part;
  throw fileError(zip.file, zip.has('content.xml') ? OTHER_FORMATS.ods : OTHER_FORMATS.archive);
}

async function readWorkbook(zip: ZipArchive, part: string): Promise<Workbook> {
  const relations = await relationsOf(zip, part, RELATED);
  const byId = new Map(relations.map((relation) => [relation.id, relation]));
  const partOf = (kind: string) => relations.find((relation) => relation.kind === kind)?.part;
  const sheets: Sheet[] = [];
  const names: DefinedName[] = [];
  const flags = { date1904: false, fullCalcOnLoad: false, isFromCalc: false };
  await visitPart(zip, part, (path, attributes, formula) => {
    const { state = 'visible', localSheetId } = attributes;
    const name = unescapeCell(attributes.name ?? '');
    if (path === 'workbookPr') flags.date1904 = isTrue(attributes.date1904);
    if (path === 'fileVersion') flags.isFromCalc = attributes.appName === 'Calc';
    if (path === 'calcPr') flags.fullCalcOnLoad = isTrue(attributes.fullCalcOnLoad);
    if (path === 'definedNames/definedName') {
      names.push({ name, formula, scope: localSheetId === undefined ? undefined : Number(localSheetId) });
    }
    if (path !== 'sheets/sheet') return;
    const [, id = ''] = Object.entries(attributes).find(([key]) => localName(key) === 'id') ?? [];
    const relation = byId.get(id);
    if (relation === undefined && state === 'visible') throw damaged(zip.file, `its sheet ${name} is missing`);
    sheets.push({
      name,
      isHidden: state !== 'visible',
      part: relation?.kind === 'worksheet' ? relation.part : undefined,
    });
  });
  if (sheets.length === 0) throw fileError(zip.file, OTHER_FORMATS.archive);
  const strings = new SharedStrings(zip, partOf('sharedStrings'));
  return {
    zip,
    sheets,
    names,
    formats: await readFormats(zip, partOf('styles')),
    strings,
    dateSystem: flags.date1904 ? '1904' : '1900',
    isFromCalc: flags.isFromCalc,
    awaitsCalculation: flags.fullCalcOnLoad,
    close: () => strings.stop().finally(() => zip.close()),
  };
}

export async function tablesOf({ zip }: Workbook, sheet: Sheet): Promise<Table[]> {
  const tables: Table[] = [];
  const relations = sheet.part === undefined ? [] : await relationsOf(zip, sheet.part, ['table']);
  for (const part of new Set(relations.map((relation) => relation.part))) {
    const columns: string[] = [];
    await visitPart(
      zip,
      part,
      (path, { name = '', displayName = name, ref = '', headerRowCount, totalsRowCount = '0' }) => {
        if (path === 'tableColumns/tableColumn') columns.push(unescapeCell(name));
        const area = path === '' ? parseArea(ref) : undefined;
        if (area)
          tables.push({
            name: displayName,
            area,
            columns,
            hasHeader: headerRowCount !== '0',
            hasTotals: totalsRowCount !== '0',
          });
      },
    );
  }
  return tables;
}
