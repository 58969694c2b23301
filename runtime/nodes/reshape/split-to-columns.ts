import type { Value } from '../../../model/values/column.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { rowReshaper } from '../../rows/row-shape.ts';
import type { Subjob } from '../../run/subjob.ts';
import { cellValues } from './cell-values.ts';
import { JsonCutter } from './json-cutter.ts';
import { refuseRow, type Reshaping } from './reshaping.ts';
import { byCharacter, cellOfPiece, cellsOfMatch, pieceCutter, positionCutter } from './splitting.ts';
import { regexOf, textTaker, type Cells, type Splitting } from './splitting.ts';

interface ColumnSplitting extends Splitting {
  readonly ifMore?: 'error' | 'ignore' | 'last';
  readonly ifFewer?: 'error' | 'null';
}

/** Cells that it does not give are null. */
type Cutter = (text: string) => Cells;

export function splitToColumns<In extends object, Out>(
  subjob: Subjob,
  settings: Reshaping<In, Out> & ColumnSplitting,
): { add(row: In): void; finish(): void } {
  const { by, column, columns, onRow } = settings;
  const json = by === 'json' ? new JsonCutter(settings, 'whole') : undefined;
  const cut: Cutter = json ? (text) => json.cut(text)[0] ?? [] : textCutter(settings);
  const [textOf, valuesOf] = [textTaker(settings), cellValues(columns, settings)];
  const made = columns.map(({ name }) => name);
  const reshape = rowReshaper<In, Out>(settings, made);

  return {
    add(row) {
      let values: Value[];
      try {
        const text = textOf(row);
        values = valuesOf(text === null ? [] : cut(text));
      } catch (thrown) {
        refuseRow(subjob, settings, row, `splitting ${column}`, thrown);
        return;
      }
      onRow?.(reshape(row, values));
    },
    finish: () => json?.noteAbsences(subjob),
  };
}

function textCutter(splitting: ColumnSplitting): Cutter {
  if (splitting.by === 'regex') return byRegex(splitting);
  return splitting.by === 'positions' ? byPositions(splitting) : byDelimiter(splitting);
}

function byDelimiter(splitting: ColumnSplitting): Cutter {
  const { columns, ifMore, ifFewer } = splitting;
  const cut = pieceCutter(splitting);
  const most = ifMore === 'last' ? columns.length : Infinity;
  return (text) => {
    const pieces = cut(text, most);
    const { length } = pieces;
    if ((length > columns.length && ifMore !== 'ignore') || (length < columns.length && ifFewer !== 'null')) {
      const count = `${length} ${length === 1 ? 'piece' : 'pieces'}, not ${columns.length}`;
      const setting = length > columns.length ? 'ifMore' : 'ifFewer';
      throw new RowError(`${showValue(text)} has ${count}. If that may be, set "${setting}"`);
    }
    return pieces.map((piece, at) => cellOfPiece(piece, columns[at]));
  };
}

function byRegex(splitting: ColumnSplitting): Cutter {
  const regex = regexOf(splitting);
  return (text) => {
    const match = regex.exec(text);
    if (match !== null) return cellsOfMatch(match, splitting);
    if (splitting.ifFewer === 'null') return [];
    throw new RowError(`${showValue(text)} does not match /${regex.source}/. If that may be, set "ifFewer"`);
  };
}

function byPositions(splitting: ColumnSplitting): Cutter {
  const { length, cut } = positionCutter(splitting);
  return (text) => {
    const line = byCharacter(text);
    const rest = splitting.ifMore === 'ignore' ? '' : (line.slice(length, line.length) ?? '');
    if (rest.trim() === '') return cut(line);
    throw new RowError(`${showValue(rest)} stands after position ${length}. If that may be, set "ifMore"`);
  };
}
