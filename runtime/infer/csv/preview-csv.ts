// Reads the start of a file with the reader's own parser, and marks what it would reject.

import type { Preview, PreviewCell, PreviewRow } from '../../../model/inference.ts';
import { typeOf, type ColumnType, type Value } from '../../../model/values/column.ts';
import { RowError, shortened } from '../../../model/values/row-error.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import type { CsvFormat } from '../../csv/csv-settings.ts';
import { detectLayout } from '../../csv/layout/layout.ts';
import { lookAhead, type LookAhead } from '../../csv/read/look-ahead.ts';
import { parseField, RecordParser } from '../../csv/read/record-parser.ts';
import type { RecordScanner } from '../../csv/read/record-scanner.ts';
import type { SourceFile } from '../../files/source-file.ts';
import { Ambiguity, Doubt } from '../../text/convention.ts';
import { DECIMAL_MARK } from '../../text/number-spelling.ts';
import { belongsInPreview } from '../shown-rows.ts';
import { readHead } from '../text-head.ts';
import { SampleRecords } from './sample-records.ts';

type Slot = RecordParser['slots'][number];

const NO_STAGE = { pause: () => Promise.resolve() };

export async function previewCsv(file: SourceFile, format: CsvFormat): Promise<Preview> {
  const head = await readHead(file, format.encoding);
  const layout = detectLayout(file, head, format);
  const parser = new RecordParser(layout, format);
  const { slots } = parser;
  const whole = new SampleRecords(file, head, parser, format);
  while (whole.next());
  const sampled = head.bytes.subarray(0, layout.offset + whole.record.offset);
  const ahead: LookAhead = {
    file: { ...file, bytes: () => once(sampled) },
    // The sample is decoded, and ends before any lines that are set to be a footer.
    format: { ...format, encoding: 'utf-8', footerLines: format.footerLines && 0 },
    layout,
    slots,
    stage: NO_STAGE,
  };

  const types = format.columns.map(typeOf);
  const [faults, rounded] = [slots.map(() => 0), slots.map(() => 0)];
  const rows: PreviewRow[] = [];
  let rejected = 0;
  const records = new SampleRecords(file, head, parser, format);
  const { record } = records;
  while (records.next()) {
    const fault = await faultOf(() => parser.parse(record), ahead);
    if (fault !== undefined) rejected++;
    const isShown = belongsInPreview(records.rows - 1, fault !== undefined, rows.length);
    if (!parser.isWhole(record)) {
      if (isShown) rows.push({ line: record.line, cells: [], fault });
      continue;
    }
    const cells: PreviewCell[] = [];
    for (const [at, slot] of slots.entries()) {
      const type = types[at] ?? { kind: 'string' };
      const cellFault = fault === undefined ? undefined : await faultOf(() => parseAlone(parser, at, record), ahead);
      if (cellFault !== undefined) faults[at] = (faults[at] ?? 0) + 1;
      else if (losesDecimals(slot, type, record)) rounded[at] = (rounded[at] ?? 0) + 1;
      if (!isShown) continue;
      if (cellFault === undefined) cells.push({ text: textOf(parser.values[at] ?? null, type) });
      else cells.push({ text: shortened(record.fieldText(slot.field)), fault: cellFault });
    }
    if (isShown) rows.push({ line: record.line, cells });
  }
  return { rows, rejected, faults, rounded, sample: { rows: records.rows, isWhole: records.isWhole } };
}

async function* once(bytes: Buffer): AsyncGenerator<Buffer> {
  yield await Promise.resolve(bytes);
}

/** As a reader does, it settles a doubt by looking ahead, and tries again. */
async function faultOf(parse: () => void, ahead: LookAhead): Promise<string | undefined> {
  try {
    parse();
    return undefined;
  } catch (error) {
    if (error instanceof RowError || error instanceof Ambiguity) return error.message;
    if (!(error instanceof Doubt)) throw error;
    error.convention.settle(await lookAhead(ahead, error));
    return faultOf(parse, ahead);
  }
}

/** A reader stops at a record's first fault, but a preview marks them all. */
function parseAlone({ slots, values }: RecordParser, at: number, record: RecordScanner): void {
  const slot = slots[at];
  if (slot !== undefined) values[at] = parseField(slot, record);
}

function losesDecimals({ field, convention }: Slot, type: ColumnType, record: RecordScanner): boolean {
  if (type.kind !== 'decimal') return false;
  const text = record.fieldText(field).trim();
  // Most values are ruled out by their length alone.
  if (text.length - Math.max(text.lastIndexOf('.'), text.lastIndexOf(',')) <= type.scale + 1) return false;
  const reading = DECIMAL_MARK.read(text)[convention?.choice ?? 0] ?? '';
  return (/\.(\d*[1-9])0*$/.exec(reading)?.[1]?.length ?? 0) > type.scale;
}

function textOf(value: Value, type: ColumnType): string | null {
  return value === null ? null : shortened(formatValue(value, type));
}
