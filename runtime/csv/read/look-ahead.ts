// Reads a file again, to learn how it writes a value that has two readings.

import type { SourceFile } from '../../files/source-file.ts';
import type { Stage } from '../../run/subjob.ts';
import type { Choice, Doubt } from '../../text/convention.ts';
import { DECIMAL_MARK } from '../../text/number-spelling.ts';
import { Witness } from '../../text/witness.ts';
import type { CsvFormat } from '../csv-settings.ts';
import type { Layout } from '../layout/layout.ts';
import { Margins } from '../layout/margins.ts';
import { recordChunks } from './record-chunks.ts';
import type { RecordParser } from './record-parser.ts';
import type { RecordScanner } from './record-scanner.ts';

export interface LookAhead {
  readonly file: SourceFile;
  readonly format: CsvFormat;
  readonly layout: Layout;
  readonly slots: RecordParser['slots'];
  readonly stage: Pick<Stage, 'pause'>;
}

/**
 * The choices that a file shows. The first telling value in the convention's own columns ends the search. Only if they
 * have none do other columns count, and then only those that hold nothing but values of the same sort.
 */
export async function lookAhead({ file, format, layout, slots, stage }: LookAhead, doubt: Doubt): Promise<Set<Choice>> {
  const { question } = doubt.convention;
  const declared = new Map(slots.map(({ field, convention }) => [field, convention]));
  let witnesses = Array.from({ length: layout.width }, (_, field) => field)
    .filter((field) => !declared.has(field) || declared.get(field)?.question === question)
    .map((field) => {
      const isOwn = declared.get(field) === doubt.convention;
      // A column of free text may have a number here and there, which shows nothing.
      return {
        field,
        isOwn,
        isPure: true,
        witness: new Witness(question, isOwn ? undefined : doubt.text, format.nullValues),
      };
    });

  const margins = new Margins(layout, format);
  const isMargin = (record: RecordScanner) => margins.isUnits(record) || margins.isFooter(record);
  for await (const { scanner } of recordChunks(file, format)) {
    while (scanner.next()) {
      if (scanner.count !== layout.width || scanner.strayQuote >= 0) continue;
      for (const column of witnesses) {
        const { field, isOwn, isPure, witness } = column;
        if (!isPure) continue;
        const fits = witness.hear(scanner.bytes, scanner.starts[field] ?? 0, scanner.ends[field] ?? 0);
        if (!fits && !isOwn) column.isPure = isMargin(scanner);
        if (isOwn && witness.shown.size > 0) return witness.shown;
      }
    }
    witnesses = witnesses.filter(({ isPure }) => isPure);
    await stage.pause();
  }
  const shown = new Set(witnesses.flatMap(({ witness }) => [...witness.shown]));
  // Between commas, an undeclared "1,2" is as likely a list as a number: enough to raise a doubt, not to end one.
  if (question === DECIMAL_MARK && layout.delimiter === ',' && shown.has(1)) shown.add(0);
  return shown;
}
