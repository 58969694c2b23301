import { useState, type ClipboardEvent } from 'react';
import { formatPath } from '../../model/diagnostic.ts';
import { blankCell, pastedCells, withPastedCells } from '../../model/edits/fixed-rows.ts';
import { itemsOf, textAt } from '../../model/edits/setting-values.ts';
import { counted } from '../../model/values/counted.ts';
import { editJob } from '../state/editing.ts';
import { useActiveJob } from '../state/store.ts';
import { AddButton } from './add-button.tsx';
import { CellRow } from './cell-row.tsx';
import { problemsAt, useForm, type FieldProps } from './form.ts';
import { ListHeading, ListProblems, PasteTarget } from './list-parts.tsx';
import { rowIndexOf, RowList } from './row-list.tsx';

/** A column is as wide as its first cells, within these counts of characters. */
const WIDTH = { least: 5, most: 24, rowsSeen: 50 };

/** The rows that stand in a node, as a spreadsheet would show them. */
export function CellGrid(list: FieldProps) {
  const form = useForm();
  const { node } = form;
  const { path, label, isRequired } = list;
  const columns = itemsOf(useActiveJob()?.job?.nodes[node]?.columns);
  const rows = itemsOf(list.value);
  const [status, setStatus] = useState('');
  const blank = columns.map(blankCell);

  const paste = (event: ClipboardEvent) => {
    const text = event.clipboardData.getData('text/plain');
    const row = rowIndexOf(event.target);
    if (text === '' || (row !== undefined && !/[\t\n\r]/.test(text))) return;
    event.preventDefault();
    // The canvas takes any paste that reaches the window for nodes.
    event.stopPropagation();
    const column = event.target instanceof HTMLElement ? Number(event.target.dataset.cell ?? 0) : 0;
    const cells = pastedCells(text);
    editJob((job) => withPastedCells(job, node, cells, { row: row ?? rows.length, column }));
    setStatus(`Pasted ${counted(cells.length, 'line')}.`);
  };
  const tracks = columns.map((column, at) => {
    const texts = rows.slice(0, WIDTH.rowsSeen).map((row) => textAt(row, [at]) ?? '');
    const longest = Math.max(WIDTH.least, ...[textAt(column, ['name']) ?? '', ...texts].map(({ length }) => length));
    return `minmax(calc(${Math.min(longest, WIDTH.most)}ch + 22px), 1fr)`;
  });

  return (
    <section className="list cells" role="group" aria-label={label} data-path={formatPath(path)} onPaste={paste}>
      <ListHeading list={list} />
      {rows.length === 0 ? (
        <PasteTarget
          label="Paste rows"
          placeholder={columns.length === 0 ? 'Paste a header and rows from a spreadsheet' : 'Paste rows'}
        />
      ) : (
        <RowList
          {...{ node, path, isRequired, blank }}
          className="grid cell-grid"
          style={{ gridTemplateColumns: `16px ${tracks.join(' ')} 22px` }}
          count={rows.length}
        >
          <div className="grid-row grid-head" aria-hidden>
            <span />
            {columns.map((column, at) => (
              <span key={at} className="clip" title={textAt(column, ['type'])}>
                {textAt(column, ['name'])}
              </span>
            ))}
          </div>
          {rows.map((cells, at) => (
            <CellRow
              key={at}
              {...{ node, at, columns }}
              list={path}
              cells={itemsOf(cells)}
              isLast={at === rows.length - 1}
              problems={problemsAt(form, [...path, at])}
            />
          ))}
        </RowList>
      )}
      <ListProblems list={list} />
      <div className="list-actions">
        {columns.length > 0 && <AddButton list={list} noun="row" blank={blank} />}
        <p className="hint" role="status">
          {status}
        </p>
      </div>
      {rows.length > 0 && (
        <p className="hint">
          Paste into any cell. Shift+Enter adds a row. In empty text, Backspace switches between empty and null.
        </p>
      )}
    </section>
  );
}
