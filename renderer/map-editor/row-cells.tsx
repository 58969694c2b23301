// The cells that hold a row's name, its expression and its type.

import { CalendarClock, Funnel, History, KeyRound } from 'lucide-react';
import type { CellCheck } from '../../model/expression-help.ts';
import { ExpressionEditor } from '../expression/expression-editor.tsx';
import { ExpressionText } from '../expression/expression-text.tsx';
import { applyRepair, leaveCell, typeExpression } from './cell-editing.ts';
import { editedNode } from './edited-map.ts';
import type { Editing } from './editor-store.ts';
import { GridCell } from './grid-cell.tsx';
import type { MapProblem } from './map-problems.ts';
import { NameEditor } from './name-editor.tsx';
import { ProblemCallout } from './problem-note.tsx';
import { placeOf, type Field, type Row } from './sheet.ts';
import './row-cells.css';

export interface CellProps {
  readonly row: Row;
  readonly cursor: Field | undefined;
  /** Given only if it is this row that is being edited. */
  readonly editing: Editing | undefined;
  readonly problem: MapProblem | undefined;
  readonly check: CellCheck | undefined;
}

function typeText(type: string | undefined, nullable: boolean | undefined): string {
  return type === undefined ? '' : `${type}${nullable ? '?' : ''}`;
}

function faultOf(problem: MapProblem | undefined, field: Field) {
  return problem?.field === field ? { 'aria-invalid': true, title: problem.message.replaceAll('`', '') } : {};
}

export function NameCell({ row, cursor, editing, problem, check }: CellProps) {
  const { kind, name, input, bound, remember } = row;
  const type = input ? typeText(input.type, input.nullable) : typeText(check?.type, check?.nullable);
  const title = type === '' ? name : `${name}: ${type}`;
  return (
    <GridCell field="name" cursor={cursor} className="map-name" title={title} {...faultOf(problem, 'name')}>
      {bound ? <CalendarClock aria-label={bound} /> : kind === 'key' && <KeyRound aria-label="Key" />}
      {remember !== undefined && <History aria-label={`Remembered as ${remember}`} />}
      <span className="clip">{name === '' ? '(no name)' : name}</span>
      {kind === 'input' && <small>{bound ?? type}</small>}
      {editing?.field === 'name' && <NameEditor row={row} editing={editing} />}
    </GridCell>
  );
}

export function ExpressionCell({ row, cursor, editing, problem }: CellProps) {
  const { path = [], source = '' } = row.expression ?? {};
  const fault = problem?.field === 'value' ? problem : undefined;
  const [repair] = fault?.repairs ?? [];
  return (
    <GridCell field="value" cursor={cursor} className="map-expression" title={source} {...faultOf(problem, 'value')}>
      {row.kind === 'filter' && <Funnel aria-label="Filter" />}
      <span className="clip">
        {source.trim() === '' ? (
          <i>empty</i>
        ) : (
          <ExpressionText source={source} faulty={fault && (fault.span ?? [0, source.length])} />
        )}
      </span>
      {editing?.field === 'value' && (
        <div className="map-open" title="">
          <ExpressionEditor
            key={editing.gesture}
            node={editedNode()}
            path={path}
            label={`Expression of ${placeOf(row)}`}
            value={source}
            selection={editing.selection}
            isTyped={Boolean(editing.typed)}
            fault={fault}
            onText={(text) => typeExpression(row, text)}
            onLeave={(how) => leaveCell(editing, how)}
            onRepair={() => repair && applyRepair(row, repair)}
          />
          {fault && source.trim() !== '' && <ProblemCallout problem={fault} />}
        </div>
      )}
    </GridCell>
  );
}

export function TypeCell({ row: { declared }, cursor, problem, check }: CellProps) {
  const text = typeText(declared?.type ?? check?.type, declared?.nullable ?? check?.nullable);
  return (
    <GridCell
      field="type"
      cursor={cursor}
      className="map-type"
      aria-haspopup="listbox"
      aria-label={text === '' ? 'Type' : undefined}
      title={text}
      {...faultOf(problem, 'type')}
    >
      <span className="clip">{text}</span>
    </GridCell>
  );
}
