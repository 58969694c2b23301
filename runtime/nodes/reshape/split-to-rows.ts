import { RowError, showValue } from '../../../model/values/row-error.ts';
import { rowReshaper } from '../../rows/row-shape.ts';
import type { Subjob } from '../../run/subjob.ts';
import { spread } from '../spread.ts';
import { cellValues } from './cell-values.ts';
import { JsonCutter } from './json-cutter.ts';
import { refuseRow, within, type Reshaping } from './reshaping.ts';
import { byCharacter, cellOfPiece, cellsOfMatch, pieceCutter, positionCutter } from './splitting.ts';
import { regexOf, textTaker, type Cells, type Splitting } from './splitting.ts';

interface RowSplitting extends Splitting {
  readonly path?: string;
  readonly pathIsOptional?: boolean;
  readonly skipEmpty?: boolean;
  readonly skipEmptyEnd?: boolean;
  readonly ifNone?: 'null' | 'keep-null' | 'drop' | 'error';
  readonly numberColumn?: string;
}

/** Gives the cells of each piece. */
type Cutter = (text: string) => Cells[];

/** A row gives all its pieces, or is refused whole. */
export function splitToRows<In extends object, Out>(
  subjob: Subjob,
  settings: Reshaping<In, Out> & RowSplitting,
): { add(row: In): void; finish(): void } {
  const { by, column, columns, ifNone = 'null', numberColumn, onRow } = settings;
  const json = by === 'json' ? new JsonCutter(settings, 'items') : undefined;
  const cut: Cutter = json ? (text) => json.cut(text) : textCutter(settings);
  const [textOf, valuesOf] = [textTaker(settings), cellValues(columns, settings)];
  const made = [...columns.map(({ name }) => name), ...(numberColumn === undefined ? [] : [numberColumn])];
  const reshape = rowReshaper<In, Out>(settings, made);
  const needed = columns.find(({ nullable }) => !nullable);

  function rowOfPiece(row: In, cells: Cells, number: number): Out {
    try {
      const values = valuesOf(cells);
      values.push(number);
      return reshape(row, values);
    } catch (thrown) {
      throw within(`piece ${number}`, thrown);
    }
  }

  function rowsOf(row: In): Out[] {
    const text = textOf(row);
    const pieces = text === null ? [] : cut(text);
    const drops = ifNone === 'drop' || (ifNone === 'keep-null' && text !== null);
    if (pieces.length > 0 || drops) return pieces.map((cells, at) => rowOfPiece(row, cells, at + 1));
    const none = `${showValue(text)} has no pieces`;
    if (ifNone === 'error') throw new RowError(none);
    if (needed === undefined) return [rowOfPiece(row, [], 0)];
    throw new RowError(`${none}. Make ${needed.name} nullable, or set "ifNone" to "drop"`);
  }

  return {
    add(row) {
      let rows: Out[];
      try {
        rows = rowsOf(row);
      } catch (thrown) {
        refuseRow(subjob, settings, row, `splitting ${column}`, thrown);
        return;
      }
      if (onRow) spread(subjob, rows, onRow);
    },
    finish: () => json?.noteAbsences(subjob),
  };
}

function textCutter(splitting: RowSplitting): Cutter {
  if (splitting.by === 'regex') return byRegex(splitting);
  return splitting.by === 'positions' ? byPositions(splitting) : byDelimiter(splitting);
}

function byDelimiter(splitting: RowSplitting): Cutter {
  const [cut, [column]] = [pieceCutter(splitting), splitting.columns];
  return (text) => {
    const pieces = cut(text, Infinity);
    if (splitting.skipEmptyEnd) while (pieces.at(-1) === null) pieces.pop();
    const kept = splitting.skipEmpty ? pieces.filter((piece) => piece !== null) : pieces;
    return kept.map((piece) => [cellOfPiece(piece, column, splitting.keepEmpty)]);
  };
}

function byRegex(splitting: RowSplitting): Cutter {
  const regex = regexOf(splitting, 'g');
  return (text) =>
    Array.from(text.matchAll(regex))
      .filter(([matched]) => matched !== '' || !splitting.skipEmpty)
      .map((match) => cellsOfMatch(match, splitting));
}

/** The columns' layout repeats to the end of the text. */
function byPositions(splitting: RowSplitting): Cutter {
  const { length, cut } = positionCutter(splitting);
  return (text) => {
    const line = byCharacter(text);
    const pieces: Cells[] = [];
    for (let at = 0; at < line.length; at += length) {
      const piece = line.slice(at, at + length) ?? '';
      if (!splitting.skipEmpty || piece.trim() !== '') pieces.push(cut(byCharacter(piece)));
    }
    return pieces;
  };
}
