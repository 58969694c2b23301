// Reads the records of one JSON text, or of several that belong together, such as the pages of a response.

import type { Column } from '../../model/values/column.ts';
import { formatJsonPath, NO_PATH, parsePath, type JsonPathStep } from '../../model/values/json-path.ts';
import { fileError, type NamedFile } from '../files/file-error.ts';
import { guessNote, readText } from '../files/read-text.ts';
import type { SourceFile } from '../files/source-file.ts';
import { takeBytes, type Taken } from '../files/take-bytes.ts';
import type { RecordRequest, RecordSource, SourceRecord } from '../records/record.ts';
import { JobError } from '../run/job-error.ts';
import { ColumnPlan } from './column-plan.ts';
import { detectFormat, LINES_NAME, type JsonFormat } from './detect-format.ts';
import { walkDocument, walkLines } from './layouts.ts';
import type { PathTally } from './path-tally.ts';
import { BATCH_RECORDS, RecordWalk } from './record-walk.ts';
import { SyntaxFault } from './syntax.ts';
import { TextWindow } from './text-window.ts';

/** What is not given is detected. */
export interface JsonOptions {
  readonly format?: JsonFormat;
  /** The path to the records. */
  readonly records?: string;
  /** Whether that path may match nothing. */
  readonly allowEmpty?: boolean;
  readonly encoding?: string;
}

export interface JsonFile extends SourceFile {
  /** Something other than its name says that it is JSON Lines. */
  readonly isLabelledLines?: boolean;
  /** The one that it is said to have. */
  readonly encoding?: string;
}

type Chunk = readonly SourceRecord[];
type Note = RecordRequest['note'];

const HEAD_BYTES = 1024 * 1024;

export function formatOfText(file: JsonFile, head: Taken, { format }: JsonOptions): JsonFormat {
  return format ?? detectFormat(head, file.isLabelledLines === true || LINES_NAME.test(file.name));
}

export class JsonReading {
  private readonly path: readonly JsonPathStep[];
  private readonly plan: ColumnPlan;

  /** With `takesLists`, a list at the end of the path is one record. */
  constructor(
    source: NamedFile,
    columns: readonly Column[],
    private readonly options: JsonOptions & { readonly takesLists?: boolean },
  ) {
    const path = parsePath(options.records ?? '');
    if (path === undefined) throw new JobError(`\`${options.records ?? ''}\` ${NO_PATH}`, { node: source.node });
    this.path = path;
    this.plan = new ColumnPlan(source, columns, path);
  }

  /** Each chunk goes `through` a function, if one is given. */
  async *read(file: JsonFile, note: Note, through = (records: Chunk) => records): AsyncGenerator<Chunk, PathTally> {
    const { options, path, plan } = this;
    const onGuess = (encoding: string) => note(guessNote(encoding));
    const text = readText(file, { encoding: options.encoding ?? file.encoding, onGuess });
    try {
      const head = await takeBytes(text, HEAD_BYTES);
      const isLines = formatOfText(file, head, options) === 'lines';
      const window = new TextWindow(head);
      const takesLists = options.takesLists ?? (isLines && options.records === undefined && !plan.needsObjects);
      const walk = new RecordWalk(window, path, plan, !takesLists);
      const steps = isLines ? walkLines(window, walk) : walkDocument(window, walk);
      for (;;) {
        const step = placingFaults(file, window, () => steps.next());
        const records = walk.records.splice(0);
        for (let at = 0; at === 0 || at < records.length; at += BATCH_RECORDS)
          yield through(records.slice(at, at + BATCH_RECORDS));
        if (step.value === 'hungry') await window.refill(text);
        if (step.value === 0 && !isLines && (options.format === 'document' || /\.json(\.gz)?$/i.test(file.name))) {
          throw fileError(file, 'is empty, which no JSON document is. If it is JSON Lines, set "format" to "lines".');
        }
        if (step.done) return walk.tally;
      }
    } finally {
      await text.return();
    }
  }

  /** Fails if the path matched nothing, and tells if it missed here and there. */
  judgePath(file: NamedFile, tally: PathTally, note: Note): void {
    const path = `\`${formatJsonPath(this.path)}\``;
    if (tally.matchesNothing && !this.options.allowEmpty) {
      throw fileError(file, `has nothing at ${path}: ${tally.whyMissed({ suggests: true })}. Check "records".`);
    }
    if (tally.misses === 0) return;
    const places = tally.misses === 1 ? 'one place' : `${tally.misses} places`;
    note(`found no ${path} in ${places}: ${tally.whyMissed({ suggests: false })}`);
  }

  /** After the last text. */
  judgeColumns(note: Note): void {
    for (const message of this.plan.neverFound()) note(message);
  }
}

function placingFaults<Result>(file: NamedFile, window: TextWindow, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof SyntaxFault)) throw error;
    const place = `${file.name}, line ${window.line}, column ${window.column()}`;
    throw new JobError(`${place}: ${error.message}.`, { node: file.node });
  }
}

export function jsonSource(options: JsonOptions): RecordSource {
  return {
    unit: 'line',
    async *chunks({ file, columns, note }) {
      const reading = new JsonReading(file, columns, options);
      reading.judgePath(file, yield* reading.read(file, note), note);
      reading.judgeColumns(note);
    },
  };
}
