// What the other partitions of a pool do for a reader: they pass on the plain records of the parts that they are dealt.

import { Mailbox } from '../../exchange/mailbox.ts';
import type { Stage, Subjob } from '../../run/subjob.ts';
import type { CsvFormat } from '../csv-settings.ts';
import type { Layout } from '../layout/layout.ts';
import { PlainRecords, STEP_BYTES, type RowTarget, type Stretch } from '../plain/plain-records.ts';
import { RecordParser, type Decided } from '../read/record-parser.ts';
import { RecordScanner } from '../read/record-scanner.ts';

/** Whole records of a file. */
export interface Task {
  /** In shared memory. */
  readonly bytes: Uint8Array;
  /** The position of its first byte. */
  readonly base: number;
  /** These are sent only when they have changed. */
  readonly file?: { readonly name: string; readonly layout: Layout };
  readonly decided?: Decided;
}

/** A helper sends one with no stretches when it starts, and then one for each task, in their order. */
export interface Report {
  readonly from: number;
  /** The records between them are left to partition 0. */
  readonly stretches?: readonly Stretch[];
}

export interface PartMail {
  /** Null says that no more will come. */
  readonly tasks: Mailbox<Task | null>;
  readonly reports: Mailbox<Report>;
}

export function partMail(subjob: Subjob, node: string): PartMail {
  return { tasks: new Mailbox(subjob, `${node} parts`), reports: new Mailbox(subjob, `${node} reports`) };
}

export async function helpRead<Row>(
  { tasks, reports }: PartMail,
  stage: Stage,
  format: CsvFormat,
  target: RowTarget<Row> & { readonly subjob: Subjob },
): Promise<void> {
  const from = target.subjob.partition;
  let reader: PartReader | undefined;
  reports.post(0, { from });
  for (let task = await tasks.take(stage); task; task = await tasks.take(stage)) {
    if (task.file) reader = partReader(new RecordParser(task.file.layout, format), target, task.file.name);
    reports.post(0, { from, stretches: reader?.(task) ?? [] });
    await stage.pause();
  }
}

type PartReader = (task: Task) => Stretch[];

function partReader<Row>(parser: RecordParser, target: RowTarget<Row>, fileName: string): PartReader {
  const plain = new PlainRecords(parser, target, fileName);
  // Without a width, it never takes a CR for a line end.
  const scanner = new RecordScanner({ ...parser.layout, width: undefined });
  return ({ bytes: shared, base, decided }) => {
    const bytes = Buffer.from(shared.buffer, shared.byteOffset, shared.length);
    const stretches: Stretch[] = [];
    if (decided) parser.decided = decided;
    plain.feed(bytes);
    scanner.feed(bytes, false);
    for (let isStopped = false; !isStopped || scanner.next();) {
      const end = scanner.offset + STEP_BYTES;
      const stretch = plain.pass(scanner.offset, base, end);
      const last = stretches.at(-1);
      if (last?.end === stretch.start && stretch.lines > 0) extend(last, stretch);
      else if (stretch.lines > 0) stretches.push(stretch);
      scanner.offset = stretch.end;
      isStopped = stretch.end < end;
    }
    return stretches;
  };
}

function extend(stretch: Stretch, { end, lines, lastStart, lastLine }: Stretch): void {
  Object.assign(stretch, { end, lastStart, lines: stretch.lines + lines, lastLine: stretch.lines + lastLine });
}
