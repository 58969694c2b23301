// What it means to put some rows on another, whether by dragging, by pasting or from a menu.

import { readsMainOnly } from '../../model/edits/map-draft.ts';
import { addVariables, mapColumns, sameNamed, setKey, withColumnsAdded } from '../../model/edits/map-edits.ts';
import { columnExpression, type RowColumn } from '../../model/edits/mapped-columns.ts';
import { setSetting } from '../../model/edits/settings.ts';
import type { Job } from '../../model/job.ts';
import { useSharedEditor } from '../expression/editor-loading.ts';
import { newGesture, openCell, settleTypes } from './cell-editing.ts';
import { select } from './cursor.ts';
import { currentSheet, editMap, setInMap } from './edited-map.ts';
import { useEditor, type Drop } from './editor-store.ts';
import { isSameList, moveRows } from './row-actions.ts';
import type { Row } from './sheet.ts';

/** On the row's expression, or beside the row. */
export type Spot = 'value' | 'before' | 'after';

export function dropOn(rows: readonly Row[], over: Row, spot: Spot): Drop | undefined {
  const [first] = rows;
  if (first === undefined) return undefined;
  const sources = rows.flatMap(({ source }) => source ?? []);
  const isInsertion = spot === 'value' && sources.length > 0 && first.kind !== 'key';
  const target = first.kind === 'header' ? over.table.rows[0] : over;
  if (target && isSameList(first, target) && !isInsertion) return reordering(rows, target, over, spot);
  const isInFilter = over.kind === 'filter' && spot === 'value';
  if (sources.length === 0 || rows.includes(over) || (over.table.kind === 'main' && !isInFilter)) return undefined;

  const refusal = rows.map((row) => whyUnreadable(row, over, isInFilter)).find(Boolean);
  if (refusal) return { row: over.id, mark: 'row', title: refusal };
  if (spot === 'value' && over.expression) return insertion(sources, over);
  return over.table.kind === 'lookup' ? joining(sources, over) : addition(sources, over, spot);
}

function whyUnreadable(row: Row, { table, item, kind }: Row, isInFilter: boolean): string | undefined {
  const isInput = row.table.pane === 'inputs';
  if (table.pane === 'inputs' && isInFilter) {
    return isInput && row.table.index <= table.index ? undefined : 'It can read only its own table and those above';
  }
  if (table.kind === 'lookup' && !(isInput && row.table.index < table.index)) {
    return 'A key can read only the tables above its own';
  }
  if (table.output && readsMainOnly(table.output, currentSheet()) && row.table.kind !== 'main') {
    return `\`${table.name}\` can read only the main row`;
  }
  const isLater = kind === 'variable' && row.kind === 'variable' && (row.item?.index ?? 0) > (item?.index ?? 0);
  return isLater ? 'A variable can read only those above it' : undefined;
}

function reordering(rows: readonly Row[], target: Row, over: Row, spot: Spot): Drop | undefined {
  if (rows.includes(target) || target.item === undefined) return undefined;
  const isAfter = target.kind === 'header' ? target.top > (rows[0]?.top ?? 0) : spot === 'after';
  const before = target.item.index + (isAfter ? 1 : 0);
  const marked = target.kind === 'header' && isAfter ? (over.table.rows.at(-1) ?? target) : target;
  return { row: marked.id, mark: isAfter ? 'after' : 'before', title: 'Move', apply: () => moveRows(rows, before) };
}

/** An expression that has become more than one column is opened, since its operator is only a guess. */
function insertion(sources: readonly RowColumn[], over: Row): Drop | undefined {
  const { id, expression, kind } = over;
  if (expression === undefined) return undefined;
  const joiner = kind === 'filter' ? ' && ' : ' + ';
  const isEmpty = expression.source.trim() === '';
  const apply = () => {
    const [{ editing }, { shared }] = [useEditor.getState(), useSharedEditor.getState()];
    if (editing?.row === id && editing.field === 'value' && shared) {
      shared.insertText(sources.map(columnExpression).join(joiner));
      return;
    }
    const gesture = newGesture();
    setInMap(expression.path, withColumnsAdded(expression.source, sources, joiner), gesture);
    if (!isEmpty || sources.length > 1 || kind === 'filter') openCell(id, 'value', { gesture });
    else settleTypes();
  };
  return { row: id, mark: 'value', title: isEmpty ? 'Fill the expression' : 'Insert into the expression', apply };
}

/** On a column, the sources go to it and those below it. Anywhere else in the table, to the columns of their names. */
function joining(sources: readonly RowColumn[], over: Row): Drop {
  const { table } = over;
  const columns = table.rows.flatMap(({ source }) => source ?? []);
  const start = over.source ? columns.indexOf(over.source) : undefined;
  const pairs = sources.flatMap((source, at) => {
    const partner = start === undefined ? sameNamed(source.column, columns) : columns[start + at];
    return partner ? [{ column: partner.column, value: columnExpression(source) }] : [];
  });
  if (pairs.length < sources.length) return { row: over.id, mark: 'row', title: 'Drop on the column to join with' };
  const join = (job: Job, node: string, { column, value }: (typeof pairs)[number]) =>
    column === table.lookup?.asOf?.column
      ? setSetting(job, node, ['lookups', table.index, 'asOf', 'value'], value)
      : setKey(job, node, table.index, column, value);
  const apply = () => editMap((job, node) => pairs.reduce((edited, one) => join(edited, node, one), job));
  return {
    row: over.id,
    mark: 'row',
    title: `Join on ${pairs.map(({ column }) => `\`${column}\``).join(', ')}`,
    apply,
  };
}

function addition(sources: readonly RowColumn[], over: Row, spot: Spot): Drop {
  const { table, item, kind } = over;
  const isBeside = item !== undefined && kind !== 'header';
  const at = isBeside ? item.index + (spot === 'before' ? 0 : 1) : kind === 'filter' ? 0 : undefined;
  const apply = () => {
    editMap((job, node) =>
      table.kind === 'vars' ? addVariables(job, node, sources, at) : mapColumns(job, node, table.index, sources, at),
    );
    // The rows below have other places now.
    if (useEditor.getState().pane === table.pane) select([]);
    settleTypes();
  };
  return {
    row: over.id,
    mark: at === undefined ? 'row' : isBeside && spot === 'before' ? 'before' : 'after',
    title: table.kind === 'vars' ? 'Add to the variables' : `Map to \`${table.name}\``,
    apply,
  };
}
