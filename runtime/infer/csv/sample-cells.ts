// The sample's fields as text, column by column.

import { RowError } from '../../../model/values/row-error.ts';
import type { CsvFormat } from '../../csv/csv-settings.ts';
import type { Layout } from '../../csv/layout/layout.ts';
import { looksLikeFooter, looksLikeUnits } from '../../csv/layout/margins.ts';
import { RecordParser } from '../../csv/read/record-parser.ts';
import type { NamedFile } from '../../files/file-error.ts';
import type { Taken } from '../../files/take-bytes.ts';
import { SampleRecords } from './sample-records.ts';

export interface SampledRecord {
  readonly line: number;
  /** One for each column, or none with a `fault`. */
  readonly cells: readonly (string | null)[];
  readonly fault?: string;
}

export interface SampleCells {
  readonly records: readonly SampledRecord[];
  readonly isWhole: boolean;
  /** Where records look like units or a footer. Only the columns' types can tell whether they are. */
  readonly unitsLine: number | undefined;
  readonly footerLine: number;
}

/** All of the format's columns are nullable text. */
export function sampleCells(file: NamedFile, head: Taken, layout: Layout, format: CsvFormat): SampleCells {
  const parser = new RecordParser(layout, format);
  const sample = new SampleRecords(file, head, parser, { ...format, footerLines: format.footerLines ?? 0 });
  const records: SampledRecord[] = [];
  let unitsLine: number | undefined;
  let footerLine = Infinity;
  for (const { record } = sample; sample.next();) {
    const { line } = record;
    const texts = record.fieldTexts();
    if (records.length === 0 && looksLikeUnits(texts)) unitsLine = line;
    footerLine = looksLikeFooter(texts) ? Math.min(footerLine, line) : Infinity;
    try {
      parser.parse(record);
      records.push({ line, cells: parser.values.map((value) => (typeof value === 'string' ? value : null)) });
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      records.push({ line, cells: [], fault: error.message });
    }
  }
  // In a file of one column, empty lines at the end would otherwise make it nullable, and so become rows.
  while (layout.width === 1 && records.at(-1)?.cells[0] === null) records.pop();
  const { isWhole } = sample;
  return {
    records,
    isWhole,
    unitsLine,
    footerLine: isWhole && format.footerLines === undefined ? footerLine : Infinity,
  };
}
