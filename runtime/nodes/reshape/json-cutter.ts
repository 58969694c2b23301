// Reads the JSON in a column as `read-json` reads a file.

import type { Column } from '../../../model/values/column.ts';
import { formatJsonPath, parsePath, type JsonPathStep } from '../../../model/values/json-path.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { ColumnPlan } from '../../json/column-plan.ts';
import { RecordWalk } from '../../json/record-walk.ts';
import { END, SyntaxFault } from '../../json/syntax.ts';
import { TextWindow } from '../../json/text-window.ts';
import { isTyped, type SourceCell, type SourceRecord } from '../../records/record.ts';
import type { Subjob } from '../../run/subjob.ts';
import type { Cells } from './splitting.ts';

interface JsonSplitting {
  readonly node: string;
  readonly column: string;
  readonly columns: readonly Column[];
  readonly path?: string;
  readonly pathIsOptional?: boolean;
}

const NOTHING = /^[ \t\r\n]*(?:null[ \t\r\n]*)?$/;

const isFault = (cell: SourceCell) => isTyped(cell) && cell.kind === 'fault';

export class JsonCutter {
  private readonly steps: readonly JsonPathStep[];
  private readonly plan: ColumnPlan;

  /** `gives` one record for the whole value, or one for each item at the path. */
  constructor(
    private readonly settings: JsonSplitting,
    private readonly gives: 'whole' | 'items',
  ) {
    this.steps = parsePath(settings.path ?? '') ?? [];
    this.plan = this.newPlan();
  }

  /** Blank text and JSON's null have no records. */
  cut(text: string): Cells[] {
    if (NOTHING.test(text)) return [];
    const walk = this.walk(text, this.plan);
    const isMissed = walk.tally.misses > 0 && !this.settings.pathIsOptional;
    if (!isMissed && !walk.records.some(({ cells }) => cells.some(isFault)))
      return walk.records.map(({ cells }) => cells);

    // A plan words its errors by all that it has seen. A new one has seen only this row, on any partition count.
    const { tally, records } = this.walk(text, this.newPlan());
    if (!isMissed) return records.map(withAdvice);
    const why = tally.whyMissed({ suggests: true });
    throw new RowError(`nothing is at \`${formatJsonPath(this.steps)}\`: ${why}. If that may be, set "pathIsOptional"`);
  }

  /** A slip in a nullable column's path is no row error, so it is told at the end. One partition speaks for all. */
  noteAbsences(subjob: Subjob): void {
    if (subjob.partition !== 0) return;
    const where = subjob.transport.partitions > 1 ? 'in partition 0, ' : '';
    for (const message of this.plan.neverFound()) subjob.note(this.settings.node, where + message);
  }

  private newPlan(): ColumnPlan {
    const { node, column, columns } = this.settings;
    return new ColumnPlan({ node, name: column }, columns, this.steps);
  }

  private walk(text: string, plan: ColumnPlan): RecordWalk {
    const window = new TextWindow({ bytes: Buffer.from(text), last: true });
    const walk = new RecordWalk(window, this.steps, plan, this.gives === 'items');
    try {
      // All bytes are at hand, so there is nothing to do at the walk's stops.
      for (const stops = walk.value(0, 0); !stops.next().done;);
      if (window.peek() !== END) window.fail('the end');
    } catch (thrown) {
      if (!(thrown instanceof SyntaxFault)) throw thrown;
      const place = `line ${window.line}, column ${window.column()}`;
      throw new RowError(`${showValue(text)} cannot be read as JSON, at ${place}: ${thrown.message}`);
    }
    return walk;
  }
}

/** A list of plain values is usual here, and its items have no keys. */
function withAdvice(record: SourceRecord): Cells {
  if (/^[{[n]/.test(record.text())) return record.cells;
  return record.cells.map((cell) =>
    isTyped(cell) && cell.kind === 'fault'
      ? { ...cell, reason: `${cell.reason}. To take the value itself, set "from" to "@"` }
      : cell,
  );
}
