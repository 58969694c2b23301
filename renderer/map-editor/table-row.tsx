import { Plus } from 'lucide-react';
import { memo, type SyntheticEvent } from 'react';
import { shallow } from 'zustand/shallow';
import { activate, showRowMenu } from './activation.ts';
import { leaveOpenCell } from './cell-editing.ts';
import { checkOf, useChecks } from './checks.ts';
import { goTo, isSelectable, type Cell } from './cursor.ts';
import { currentSheet } from './edited-map.ts';
import { useEditor } from './editor-store.ts';
import { GridCell } from './grid-cell.tsx';
import { HeaderCells } from './header-cells.tsx';
import { onCellKey } from './keyboard.ts';
import type { MapProblem } from './map-problems.ts';
import { onRowPress } from './pointer.ts';
import { ProblemCallout } from './problem-note.tsx';
import { ExpressionCell, NameCell, TypeCell } from './row-cells.tsx';
import { SampleValue, useSampleValue } from './sample-value.tsx';
import type { Field, Row } from './sheet.ts';
import './table-row.css';

interface Props {
  readonly row: Row;
  /** In its table, from 0. */
  readonly index: number;
  readonly cursor: Field | undefined;
  readonly problem: MapProblem | undefined;
  /** A curve joins it to a row that is selected or pointed at. */
  readonly isLinked: boolean;
}

const CELLS = { name: NameCell, value: ExpressionCell, type: TypeCell };

/** Every key makes the whole sheet anew, so a row is drawn again only if what it shows has changed. */
export const TableRow = memo(
  RowView,
  (before, now) =>
    shallow({ ...before, row: null }, { ...now, row: null }) &&
    (before.row === now.row || (now.row.kind !== 'header' && shallow(shownOf(before.row), shownOf(now.row)))),
);

function shownOf({ name, top, table, expression, declared, input, bound, remember }: Row): unknown[] {
  const types = [declared?.type, declared?.nullable, input?.type, input?.nullable, remember];
  return [name, top - table.top, table.name, expression?.source, bound, ...types];
}

function RowView({ row, index, cursor, problem: found, isLinked }: Props) {
  const { id, kind, table } = row;
  const isSelected = useEditor((state) => state.selected.has(id));
  const editing = useEditor((state) => (state.editing?.row === id ? state.editing : undefined));
  const drop = useEditor((state) => (state.drop?.row === id && state.drop.apply ? state.drop.mark : undefined));
  const isAtRest = useEditor(({ pane, menu, drag }) => cursor !== undefined && pane === table.pane && !menu && !drag);
  const check = useChecks(({ cells }) => checkOf(cells, row));
  const value = useSampleValue(row, editing !== undefined);
  const problem = editing && check?.lacksType && !check.fault ? undefined : found;
  const rowError =
    typeof value === 'object' ? ({ severity: 'error', message: `Row error: ${value.error}` } as const) : undefined;
  const told = problem ?? rowError;
  const props = { row, cursor, editing, problem, check };

  /** An open editor and a callout have their own use for events. */
  const onCell =
    <Event extends SyntheticEvent>(handle: (event: Event, cell: Cell) => void) =>
    (event: Event) => {
      const { target } = event;
      if (!(target instanceof Element) || target.closest('.map-open, .map-callout')) return;
      const named = target.closest<HTMLElement>('[data-field]')?.dataset.field;
      handle(event, {
        row: currentSheet().byId.get(id) ?? row,
        field: row.fields.find((field) => field === named) ?? 'name',
      });
    };

  return (
    <div
      role="row"
      className="map-row"
      style={{ top: row.top - table.top, height: row.height }}
      aria-rowindex={index + 1}
      aria-selected={isSelectable(row) ? isSelected : undefined}
      data-row={id}
      data-kind={kind}
      data-bound={row.bound}
      data-drop={drop}
      data-linked={isLinked || undefined}
      data-problem={told?.severity}
      onPointerEnter={() => useEditor.setState({ hovered: id })}
      onPointerLeave={() => useEditor.setState({ hovered: undefined })}
      onPointerDown={onCell(onRowPress)}
      onMouseDown={onCell((event) => event.preventDefault())}
      onDoubleClick={onCell((_event, cell) => cell.field === 'name' && row.fields.includes('name') && activate(cell))}
      onKeyDown={onCell(onCellKey)}
      onFocus={onCell(() => useEditor.setState({ pane: table.pane }))}
      onContextMenu={onCell((event, { row: now, field }) => {
        event.preventDefault();
        leaveOpenCell();
        const cell = { row: now, field: row.fields.includes(field) ? field : (row.fields[0] ?? field) };
        goTo(id, cell.field, isSelected ? 'keep' : 'only');
        showRowMenu(cell);
      })}
    >
      {row.fields.map((field) => {
        const FieldCell = field === 'name' || field === 'value' || field === 'type' ? CELLS[field] : undefined;
        return FieldCell && <FieldCell key={field} {...props} />;
      })}
      {kind === 'header' && <HeaderCells table={table} cursor={cursor} />}
      {kind === 'add' && (
        <GridCell field="add" cursor={cursor} className="map-add">
          <Plus />
          <span className="clip">{row.name}</span>
        </GridCell>
      )}
      {(row.expression ?? row.input) && <SampleValue value={value} />}
      {told && isAtRest && !editing && kind !== 'header' && (
        <div role="gridcell" className="map-told">
          <ProblemCallout problem={told} />
        </div>
      )}
    </div>
  );
}
