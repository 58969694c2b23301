import type { Inference } from '../../../model/inference.ts';
import { candidateOf, startOf } from '../../csv/layout/candidates.ts';
import type { CsvFormat, GivenFormat } from '../../csv/csv-settings.ts';
import { detectLayout, type Layout } from '../../csv/layout/layout.ts';
import { RecordParser } from '../../csv/read/record-parser.ts';
import { fileError } from '../../files/file-error.ts';
import type { SourceFile } from '../../files/source-file.ts';
import { JobError } from '../../run/job-error.ts';
import { numberedNames, usableNames, type NamedField } from '../column-names.ts';
import { inferTypes } from '../column-types.ts';
import { readHead, type TextHead } from '../text-head.ts';
import { faultNotes, fileNotes, marginNotes, type MarginLines } from './csv-notes.ts';
import { findShape, type CsvShape } from './csv-shape.ts';
import { guessDialect } from './guess-dialect.ts';
import { sampleCells, type SampleCells } from './sample-cells.ts';
import { SampleRecords } from './sample-records.ts';

export async function inferCsv(file: SourceFile, own: GivenFormat = {}): Promise<Inference> {
  const head = await readHead(file, own.encoding);
  const dialect = guessDialect(file, head, own);
  const shape = findShape(file, head, { ...own, ...dialect.settings });
  const given = { ...own, ...dialect.settings, skipLines: own.skipLines ?? shape.skipLines };
  const { header } = shape;
  const names = header && usableNames(header.texts, { goesByOrder: true, isEmpty: emptyFields(head, shape, given) });
  const named = names?.named ?? numberedNames(shape.width - (given.trailingDelimiter ? 1 : 0));
  if (named.length === 0) throw fileError(file, 'has no column with a name of its own in its header.');

  const asText = named.map(({ name, from }) => ({ name, from, type: 'string', nullable: true }));
  const detected = { ...given, columns: asText, header: header !== undefined };
  const needsDelimiter = given.delimiter === undefined && !isDetected(file, head, detected, shape, named);
  const format = { ...detected, delimiter: needsDelimiter ? shape.delimiter : given.delimiter };
  const layout = detectLayout(file, head, format);
  const cells = sampleCells(file, head, layout, format);
  const { typed, records, skipped } = typeColumns(file, head, layout, format, cells);

  const { delimiter, skipLines, encoding } = format;
  const decimalMark = given.decimalMark ?? typed.decimalMark;
  const settings = {
    header: header ? undefined : false,
    delimiter,
    ...dialect.settings,
    skipLines,
    encoding,
    decimalMark,
  };
  return {
    columns: typed.columns,
    settings: Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)),
    notes: [
      ...fileNotes(head, layout, format.header),
      ...dialect.notes,
      ...marginNotes(cells, skipped),
      ...faultNotes(records),
      ...shape.notes,
      ...(names?.notes ?? []),
      ...typed.notes,
    ],
    sample: { rows: records.length, isWhole: cells.isWhole },
  };
}

/** Leaves out what looks like units or a footer, and takes back what a reader with those types would not skip. */
function typeColumns(file: SourceFile, head: TextHead, layout: Layout, format: CsvFormat, cells: SampleCells) {
  for (let skipped: MarginLines = cells; ;) {
    const records = cells.records.filter(({ line }) => line !== skipped.unitsLine && line < skipped.footerLine);
    const rows = records.filter(({ fault }) => fault === undefined);
    const typed = inferTypes(
      format.columns.map(({ name, from }, at) => ({ name, from, cells: rows.map((row) => row.cells[at] ?? null) })),
      {
        isWhole: cells.isWhole,
        decimalMark: format.decimalMark && (format.decimalMark === '.' ? 0 : 1),
        mayGroupWithPoints: layout.delimiter === ';',
        nullValues: format.nullValues,
      },
    );
    if (records.length === cells.records.length) return { typed, records, skipped };
    const proposed = { ...format, columns: typed.columns };
    const reader = new SampleRecords(file, head, new RecordParser(layout, proposed), proposed);
    const unitsLine = reader.unitsLine === skipped.unitsLine ? skipped.unitsLine : undefined;
    const footerLine = Math.max(reader.footerLine, skipped.footerLine);
    if (unitsLine === skipped.unitsLine && footerLine === skipped.footerLine) return { typed, records, skipped };
    skipped = { unitsLine, footerLine };
  }
}

/** Whether the reader finds the same header by itself. Without one, it has too little to go by. */
function isDetected(
  file: SourceFile,
  head: TextHead,
  format: CsvFormat,
  shape: CsvShape,
  named: readonly NamedField[],
) {
  if (shape.header === undefined) return false;
  try {
    const { delimiter, fields } = detectLayout(file, head, format);
    return delimiter === shape.delimiter && named.every(({ field }, at) => fields[at] === field);
  } catch (error) {
    if (error instanceof JobError) return false;
    throw error;
  }
}

function emptyFields(head: TextHead, { delimiter = '', header }: CsvShape, given: GivenFormat) {
  const unnamed = header?.texts.flatMap((text, field) => (text.trim() === '' ? field : [])) ?? [];
  const empty = new Set(unnamed);
  const { scanner: record } = candidateOf(head, startOf(head, given), given, delimiter);
  while (empty.size > 0 && record.next()) {
    if (record.line <= (header?.line ?? 0)) continue;
    record.fieldTexts().forEach((text, field) => text.trim() !== '' && empty.delete(field));
  }
  return (field: number) => empty.has(field);
}
