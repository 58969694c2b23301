// Records in the order of their start tags. One that takes values from an ancestor waits until that closes, since
// they may stand after it.

import { nameInSource, type Column } from '../../model/values/column.ts';
import type { ValuePath } from '../../model/values/xml-path.ts';
import type { SourceCell, SourceRecord } from '../records/record.ts';
import { elementText, type Piece } from './source-trail.ts';
import type { Scope } from './value-finder.ts';
import { XmlFault } from './xml-fault.ts';
import { MOST_CHARACTERS } from './xml-parser.ts';

export interface Waiting {
  readonly scope: Scope;
  readonly line: number;
  /** A position at or before its start. */
  readonly from: number;
  readonly tagEnd: number;
  /** Where its end tag ends, once it has closed. */
  end?: number;
  pieces?: readonly Piece[];
}

/** Once so many wait, those that have all their values go on. A value that repeats after that fails the job. */
const PATIENCE = 1000;
const MOST_WAITING = 100_000;

export class RecordQueue {
  /** The columns for which no record has had a value. */
  readonly unseen: Set<number>;
  private readonly waiting: Waiting[] = [];

  constructor(
    private readonly columns: readonly Column[],
    private readonly paths: readonly ValuePath[],
    private readonly trims: boolean,
  ) {
    this.unseen = new Set(columns.keys());
  }

  add(record: Waiting): void {
    this.waiting.push(record);
  }

  /** The records that need wait no longer, now that the document has been read up to `position`. */
  take(position: number): SourceRecord[] {
    const records: SourceRecord[] = [];
    for (const { scope, line, pieces = [], tagEnd, end } of this.waiting) {
      const count = this.waiting.length - records.length;
      const isOverdue = count > MOST_WAITING || position - tagEnd > MOST_CHARACTERS;
      if (end === undefined && isOverdue) throw tooLarge(scope, line);
      if (end === undefined || !(isOverdue || this.isReady(scope, count > PATIENCE))) break;
      const cells = this.columns.map((column, at) => this.cell(scope, column, at));
      records.push({ line, cells, text: () => elementText(pieces, tagEnd, end) });
    }
    this.waiting.splice(0, records.length);
    return records;
  }

  /** Where a value turns up for rows that have gone on without it, or with another. */
  lateFault(at: number): XmlFault {
    const path = nameInSource(this.columns[at] ?? { name: '', type: '' });
    return new XmlFault(`${path} comes too long after the records that it belongs to, or comes again. ${ADVICE}`);
  }

  private isReady(record: Scope, isImpatient: boolean): boolean {
    return this.paths.every((path, at) => {
      const start = record.above(path.up);
      return start === undefined || isFinal(start, path) || (isImpatient && start.found[at]?.isComplete);
    });
  }

  private cell(record: Scope, column: Column, at: number): SourceCell {
    const path = this.paths[at];
    const start = record.above(path?.up ?? 0);
    const capture = start?.found[at];
    if (start && path && !isFinal(start, path)) {
      if (capture ? !capture.isComplete : !column.nullable) {
        throw new XmlFault(
          `${nameInSource(column)} has not been found by here, and records can wait no longer. ${ADVICE}`,
        );
      }
      (start.given ??= new Set()).add(at);
    }
    if (capture === undefined) return column.nullable ? null : absent(record, column);
    if (this.unseen.size > 0) this.unseen.delete(at);
    return capture.cell(nameInSource(column), this.trims);
  }
}

const ADVICE = 'Read it with a second reader that loops over the element that has it, and join the two.';

/** An element's own attributes, name and position are known as soon as it opens. */
function isFinal(start: Scope, { steps, take }: ValuePath): boolean {
  return (
    start.isClosed || (steps.length === 0 && (typeof take === 'object' || take === 'name()' || take === 'position()'))
  );
}

function absent({ name, attributes }: Scope, column: Column): SourceCell {
  const path = nameInSource(column);
  const advice =
    path in attributes ? `. For the attribute, set "from" to "@${path}"` : ', and the column is not nullable';
  return { kind: 'fault', text: '', reason: `<${name}> has no ${path}${advice}` };
}

function tooLarge({ name }: Scope, line: number): XmlFault {
  const limit = `${MOST_CHARACTERS.toLocaleString('en')} characters, or ${MOST_WAITING.toLocaleString('en')} records inside it`;
  return new XmlFault(
    `the <${name}> from line ${line} has more than ${limit}. Set "loop" to the elements that repeat in it.`,
  );
}
