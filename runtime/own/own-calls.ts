// Calls a project's own function for a row or a group, and passes on what it emits.

import type { AnyRow, Column } from '../../model/values/column.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { RowError } from '../../model/values/row-error.ts';
import { rowFailure } from '../nodes/row-failure.ts';
import { encodePosition, type Position } from '../rows/position.ts';
import { rowMaker, valuesTaker } from '../rows/row-shape.ts';
import type { Subjob } from '../run/subjob.ts';
import { settingsOf, type OwnNode, type OwnPlace, type OwnRow } from './own-code.ts';
import { rowGate, type OwnOutput } from './row-gate.ts';

export interface OwnTransform extends OwnPlace {
  readonly columns: readonly Column[];
  /** The columns that the function takes for plain numbers. */
  readonly plainNumbers?: readonly string[];
  readonly outputs: Readonly<Record<string, OwnOutput>>;
}

export class OwnCalls<In, Settings> {
  private readonly node: OwnNode<Settings>;
  private readonly copy: (row: In) => OwnRow;
  /** Rows wait here until the function has returned, so that it cannot catch the failure of a later node. */
  private emitted: { readonly output: OwnOutput; readonly row: AnyRow }[] = [];
  /** The row, or the group's first, while the function runs. */
  private current?: OwnRow;
  /** A row that did not fit fails the job even if the function catches the error. */
  private misfit?: RowError;

  constructor(
    private readonly subjob: Subjob,
    private readonly own: OwnTransform,
  ) {
    const { columns, outputs } = own;
    const [valuesOf, makeRow] = [valuesTaker<In>(columns), rowMaker<OwnRow>(columns)];
    this.copy = (row) => makeRow(valuesOf(row));
    const emit = Object.entries(outputs).map(([port, output]) => [port, this.emitter(port, output)] as const);
    this.node = {
      settings: settingsOf<Settings>(own),
      columns: structuredClone(columns),
      emit: Object.fromEntries(emit),
    };
  }

  /** Other links have the same row, so the function gets a copy. It is frozen, so that a change to it is not lost quietly. */
  shown(row: In): OwnRow {
    const shown = Object.freeze(this.copy(row));
    for (const name of this.own.plainNumbers ?? []) {
      if (typeof shown[name] !== 'string') continue;
      const cause = `\`${name}\` has too many digits for a plain number. Take it as inputColumn('exact')`;
      throw rowFailure(this.own.node, this.own.file, cause, shown);
    }
    return shown;
  }

  /** What is emitted takes the place of `row`, which was at `position`. */
  call<Taken>(run: (taken: Taken, node: OwnNode<Settings>) => unknown, taken: Taken, row: OwnRow, position: Position) {
    this.current = row;
    try {
      const result = run(taken, this.node);
      if (this.misfit) throw this.misfit;
      if (typeof result === 'object' && result !== null) throw unusedResult(result);
    } catch (error) {
      throw rowFailure(this.own.node, this.own.file, messageOf(error).replace(/\.$/, ''), row);
    } finally {
      this.current = undefined;
    }
    this.passOn(position);
  }

  private emitter(port: string, output: OwnOutput): (given: object) => void {
    const gate = rowGate(output, this.own.columns);
    return (given) => {
      if (this.current === undefined) throw new RowError(`emit.${port} was called after its function had returned`);
      try {
        this.emitted.push({ output, row: gate(given, this.current) });
      } catch (error) {
        throw (this.misfit = new RowError(`emit.${port}: ${messageOf(error)}`));
      }
    };
  }

  private passOn(position: Position): void {
    const { subjob, emitted } = this;
    const before = subjob.position;
    const stem = subjob.needsPositions ? encodePosition(position) : undefined;
    this.emitted = [];
    let at = 0;
    for (const { output, row } of emitted) {
      if (stem !== undefined) subjob.position = stem + encodePosition(at++);
      output.onRow?.(row);
    }
    subjob.position = before;
  }
}

function unusedResult(result: object): RowError {
  if (!(result instanceof Promise)) return new RowError('what the function returns goes nowhere. Pass rows to `emit`');
  // The job fails here, with a better message than the promise could give later.
  result.catch(() => undefined);
  return new RowError('the function returned a promise, but only `read` can wait');
}
