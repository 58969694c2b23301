// What inference says about a file as a whole.

import type { InferenceNote } from '../../../model/inference.ts';
import type { Layout } from '../../csv/layout/layout.ts';
import type { TextHead } from '../text-head.ts';
import type { SampleCells, SampledRecord } from './sample-cells.ts';

export type MarginLines = Pick<SampleCells, 'unitsLine' | 'footerLine'>;

const remark = (message: string): InferenceNote => ({ kind: 'remark', message });
const doubt = (message: string): InferenceNote => ({ kind: 'doubt', message });

export function fileNotes({ guessed }: TextHead, { linesAboveHeader: count }: Layout, hasHeader: boolean) {
  const place = hasHeader ? 'above the header' : 'at the top';
  return [
    guessed && remark(`The file is not UTF-8, and is read as ${guessed}. If its letters look wrong, set "encoding".`),
    count > 0 && remark(`${count === 1 ? `1 line ${place} is` : `${count} lines ${place} are`} skipped.`),
  ].filter((note) => typeof note === 'object');
}

/** `looks` is what the records seem to be, and `skipped` what a reader makes of them. */
export function marginNotes(looks: MarginLines, skipped: MarginLines): InferenceNote[] {
  const notes: InferenceNote[] = [];
  if (skipped.unitsLine !== undefined) notes.push(remark(`Line ${skipped.unitsLine} holds units, and is skipped.`));
  else if (looks.unitsLine !== undefined) {
    notes.push(doubt(`Line ${looks.unitsLine} is read as a row. If it holds units, set "unitLines" to 1.`));
  }
  if (looks.footerLine < skipped.footerLine) {
    const advice = 'If it is one, set "footerLines" to the number of lines from there to the end.';
    notes.push(
      doubt(`Line ${looks.footerLine} looks like a footer, but could be a row, and is read as one. ${advice}`),
    );
  } else if (skipped.footerLine < Infinity) {
    notes.push(remark(`The footer from line ${skipped.footerLine} on is skipped.`));
  }
  return notes;
}

export function faultNotes(records: readonly SampledRecord[]): InferenceNote[] {
  const faulty = records.filter(({ fault }) => fault !== undefined);
  const [first] = faulty;
  if (first === undefined) return [];
  const which = faulty.length === 1 ? '1 record' : `${faulty.length} records`;
  const isTail = first === records.at(-faulty.length);
  const advice = `${isTail ? 'For a footer, set "footerLines". Otherwise mend' : 'Mend'} the file, or link the reader's reject port.`;
  return [doubt(`${which} will be rejected, first on line ${first.line}: ${first.fault ?? ''}. ${advice}`)];
}
