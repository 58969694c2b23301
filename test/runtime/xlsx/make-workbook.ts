// Workbooks written by hand, with what no library would put in them.

import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { columnLetters } from '../../../model/values/cell-range.ts';
import type { Spelling } from '../../../runtime/records/record-values.ts';
import { xlsxSource, type XlsxFormat } from '../../../runtime/xlsx/xlsx-source.ts';
import { columns } from '../../support/job-parts.ts';
import { memoryFile, readRecords } from '../records/read-records.ts';

export type Parts = Record<string, string | Buffer>;

/** `xml` is a cell from its attributes on, without its end tag. */
type Cell = string | number | null | { readonly xml: string };

export const raw = (xml: string) => ({ xml });

/** The index of each is its style. */
const FORMATS = ['General', 'yyyy-mm-dd', 'h:mm', 'd/m/yy h:mm', '[h]:mm', '00000', '000\\-00\\-0000'];
export const shown = (format: string, value: number | string) => raw(` s="${FORMATS.indexOf(format)}"><v>${value}</v>`);
export const formula = (text: string, value: number) => raw(`><f>${text}</f><v>${value}</v>`);

export function sheet(rows: readonly (readonly Cell[])[], after = ''): string {
  const contentOf = (cell: NonNullable<Cell>) =>
    typeof cell === 'object'
      ? cell.xml
      : typeof cell === 'number'
        ? `><v>${cell}</v>`
        : ` t="inlineStr"><is><t>${cell}</t></is>`;
  const xml = rows.map((cells, row) => {
    const each = cells.map((cell, at) =>
      cell === null ? '' : `<c r="${columnLetters(at + 1)}${row + 1}"${contentOf(cell)}</c>`,
    );
    return `<row r="${row + 1}">${each.join('')}</row>`;
  });
  return `<worksheet><sheetData>${xml.join('')}</sheetData>${after}</worksheet>`;
}

export function relations(...targets: (readonly [kind: string, target: string])[]): string {
  const each = targets.map(
    ([kind, target], at) => `<Relationship Id="r${at}" Type="urn:relationships/${kind}" Target="${target}"/>`,
  );
  return `<Relationships>${each.join('')}</Relationships>`;
}

/** A sheet whose name starts with a point is hidden. `more` goes into the workbook's own part. */
export function partsOf(sheets: Record<string, string>, more = '', strings = ''): Parts {
  const names = Object.keys(sheets);
  const tabs = names.map(
    (name, at) => `<sheet name="${name}" r:id="r${at}"${name.startsWith('.') ? ' state="hidden"' : ''}/>`,
  );
  const codes = FORMATS.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`);
  const styles = FORMATS.map((_, at) => `<xf numFmtId="${164 + at}"/>`);
  return {
    '_rels/.rels': relations(['officeDocument', 'xl/workbook.xml']),
    'xl/workbook.xml': `<workbook><sheets>${tabs.join('')}</sheets>${more}</workbook>`,
    'xl/_rels/workbook.xml.rels': relations(
      ...names.map((_, at) => ['worksheet', `s${at}.xml`] as const),
      ['styles', 'styles.xml'],
      ['sharedStrings', '/xl/strings.xml'],
    ),
    'xl/styles.xml': `<styleSheet><numFmts>${codes.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
    'xl/strings.xml': `<sst>${strings}</sst>`,
    ...Object.fromEntries(Object.values(sheets).map((xml, at) => [`xl/s${at}.xml`, xml])),
  };
}

export function zipOf(parts: Parts, compress = false): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [name, content] of Object.entries(parts)) zip.addBuffer(Buffer.from(content), name, { compress });
  zip.end();
  return buffer(zip.outputStream);
}

export async function fileOf(book: Parts | Buffer | string) {
  const parts = typeof book === 'string' ? partsOf({ Data: book }) : book;
  return memoryFile('in.xlsx', Buffer.isBuffer(parts) ? parts : await zipOf(parts));
}

/** `book` may be the XML of its only sheet. `specs` are as in `id int; note string?`. */
export async function readXlsx(book: Parts | Buffer | string, specs: string, format: XlsxFormat & Spelling = {}) {
  return readRecords(await fileOf(book), xlsxSource(format), columns(...specs.split('; ')), format);
}
