// Each value is written as it comes, so a bad row is refused at once. The pieces are sorted by key, which keeps those of
// a key in their one-partition order, and then joined.

import type { AnyRow, Column, Value } from '../../../model/values/column.ts';
import { keyOf } from '../../rows/key-encoding.ts';
import { orderCheck } from '../../rows/order-check.ts';
import type { Position } from '../../rows/position.ts';
import { rowReshaper, valuesTaker } from '../../rows/row-shape.ts';
import { JobError } from '../../run/job-error.ts';
import type { Stage, Subjob } from '../../run/subjob.ts';
import { Sorter } from '../../sort/sorter.ts';
import { jsonValueWriter, refuseUnwritable } from './combining.ts';
import { pieceWriter } from './delimited.ts';
import { columnIn, type Reshaping } from './reshaping.ts';

interface RowCombining {
  readonly groupBy: readonly string[];
  readonly values: readonly { readonly name: string; readonly column: string }[];
  readonly by: 'delimiter' | 'json';
  readonly delimiter?: string;
  readonly quote?: string;
  readonly skipNulls?: boolean;
  readonly distinct?: boolean;
  readonly pool?: string;
}

/** A group's list is in memory whole. These keep it well within a thread's heap, and within what a Set holds. */
const MOST_CHARACTERS = 64_000_000;
const MOST_PIECES = 10_000_000;

export function combineRows<In extends object, Out>(
  subjob: Subjob,
  settings: Reshaping<In, Out> & RowCombining,
): { add(row: In): void; finish(stage: Stage): Promise<void> } {
  const { input, output, groupBy, values, by, delimiter = ',', quote, skipNulls, pool } = settings;
  const sources = values.map(({ column }) => columnIn(input, column));
  const writers = sources.map((one) => (by === 'json' ? jsonValueWriter(one) : pieceWriter(one, { delimiter, quote })));
  const valuesOf = valuesTaker<In>(sources);
  const made = values.map(({ name }) => name);
  const pieceColumns = made.map((name): Column => ({ name, type: 'string', nullable: true }));
  const columns = [...groupBy.map((name) => columnIn(input, name)), ...pieceColumns];
  const toPieces = rowReshaper<In, AnyRow>({ input, output: columns }, made);
  const sorter = new Sorter<AnyRow>(subjob, { columns, keys: groupBy.map((column) => ({ column })), pool });

  function add(row: In): void {
    let pieces: Value[];
    try {
      pieces = valuesOf(row).map((value, at) => (value === null && skipNulls ? null : (writers[at]?.(value) ?? null)));
    } catch (thrown) {
      refuseUnwritable(subjob, settings, row, thrown);
      return;
    }
    sorter.add(toPieces(row, pieces));
  }

  const startsGroup = orderCheck<AnyRow>(columns, groupBy);
  const piecesOf = valuesTaker<AnyRow>(pieceColumns);
  const toGroup = rowReshaper<AnyRow, Out>({ input: columns, output }, made);
  const lists = made.map((name) => new PieceList(name, settings));
  let first: { row: AnyRow; position: Position } | undefined;

  function endGroup(): void {
    if (first === undefined) return;
    const texts = lists.map((list) => list.take());
    subjob.position = first.position;
    settings.onRow?.(toGroup(first.row, texts));
  }

  function gather(row: AnyRow): void {
    if (startsGroup(row)) {
      const { position } = subjob;
      endGroup();
      first = { row, position };
    }
    const pieces = piecesOf(row);
    const full = lists.find((list, at) => !list.add(pieces[at]));
    if (full) throw tooLong(settings.node, full.name, keyOf<AnyRow>(columns, groupBy).describe(row));
  }

  return {
    add,
    async finish(stage) {
      await sorter.each(stage, gather);
      endGroup();
    },
  };
}

class PieceList {
  private pieces: string[] = [];
  private readonly seen = new Set<string>();
  private characters = 0;
  private readonly between: string;

  constructor(
    readonly name: string,
    private readonly settings: RowCombining,
  ) {
    this.between = settings.delimiter ?? ',';
  }

  /** Says whether the list is still within its limits. */
  add(piece: Value | undefined): boolean {
    if (typeof piece !== 'string') return true;
    if (this.settings.distinct && this.seen.size === this.seen.add(piece).size) return true;
    this.characters += piece.length + this.between.length;
    return this.pieces.push(piece) <= MOST_PIECES && this.characters <= MOST_CHARACTERS;
  }

  /** Leaves it empty. */
  take(): string | null {
    const { pieces } = this;
    this.pieces = [];
    this.characters = 0;
    if (this.seen.size > 0) this.seen.clear();
    if (this.settings.by === 'json') return `[${pieces.join(',')}]`;
    return pieces.length === 0 ? null : pieces.join(this.between);
  }
}

function tooLong(node: string, name: string, key: string): JobError {
  const [pieces, characters] = [MOST_PIECES, MOST_CHARACTERS].map((limit) => limit.toLocaleString('en'));
  const limits = `${pieces ?? ''} values or ${characters ?? ''} characters`;
  return new JobError(`${name}${key && `, ${key}`}: the list has more than ${limits}. Group by more columns.`, {
    node,
  });
}
