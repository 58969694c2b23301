import { ClipboardCopy, SlidersHorizontal } from 'lucide-react';
import { useState, type ClipboardEvent, type ReactNode } from 'react';
import { formatPath } from '../../model/diagnostic.ts';
import { columnsAsCells, holdsCells, readPaste, withPasted } from '../../model/edits/pasted-columns.ts';
import { twinInTheWay } from '../../model/edits/readers.ts';
import { blankValue, itemsOf } from '../../model/edits/setting-values.ts';
import { counted } from '../../model/values/counted.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { Message } from '../controls/message.tsx';
import { sourceKindOf } from '../sources/source-kinds.ts';
import { attempt } from '../state/dialog.ts';
import { AddButton } from './add-button.tsx';
import { changeList } from './form-edits.ts';
import { isShownInList, problemsAt, useForm, type FieldProps } from './form.ts';
import { ListHeading, ListProblems, PasteTarget } from './list-parts.tsx';
import { rowIndexOf, RowList } from './row-list.tsx';
import { SchemaRow } from './schema-row.tsx';

/** The columns that a node declares. `tools` stand beside its own. */
export function SchemaGrid({ tools, ...list }: FieldProps & { readonly tools?: ReactNode }) {
  const form = useForm();
  const { node } = form;
  const { path, label, schema, isRequired } = list;
  const readsText = sourceKindOf(form.component) !== 'database';
  const columns = itemsOf(list.value);
  const keys = Object.keys(schema.items?.properties ?? {}).filter((key) => isShownInList(form, list, key));
  const [showsDetails, setShowsDetails] = useState(false);
  const [status, setStatus] = useState('');

  const paste = (event: ClipboardEvent) => {
    const text = event.clipboardData.getData('text/plain');
    const row = rowIndexOf(event.target);
    if (row !== undefined && !holdsCells(text)) return;
    event.preventDefault();
    // The canvas takes any paste that reaches the window for nodes.
    event.stopPropagation();
    const { columns: pasted, unknownTypes } = readPaste(text, keys);
    changeList(
      node,
      path,
      (items) => withPasted(items, pasted, row === undefined ? items.length : row + 1),
      isRequired,
    );
    const unknown = unknownTypes.map((type) => `\`${type}\``).join(', ');
    setStatus(`Pasted ${counted(pasted.length, 'column')}.${unknown && ` Choose a type in place of ${unknown}.`}`);
  };
  const allowsMove = (from: number, to: number) => {
    const twin = twinInTheWay(columns, from, to);
    setStatus(twin ? `It cannot pass \`${twin}\`: they share a name in the source, and would swap values.` : '');
    return twin === undefined;
  };
  const copy = async () => {
    await navigator.clipboard.writeText(columnsAsCells(columns));
    setStatus(`Copied ${counted(columns.length, 'column')}.`);
  };

  return (
    <section className="list schema" role="group" aria-label={label} data-path={formatPath(path)} onPaste={paste}>
      <ListHeading list={list}>
        {tools}
        <IconButton
          icon={ClipboardCopy}
          label="Copy the columns for a spreadsheet"
          disabled={columns.length === 0}
          onClick={() => attempt(copy)}
        />
        <IconButton
          icon={SlidersHorizontal}
          label="Show every format and source name"
          aria-pressed={showsDetails}
          onClick={() => setShowsDetails(!showsDetails)}
        />
      </ListHeading>
      {columns.length === 0 ? (
        <PasteTarget
          label="Paste columns"
          placeholder={
            keys.includes('width')
              ? 'Paste a layout: Name, Type, Start, Width'
              : 'Paste a header row, or names and types'
          }
        />
      ) : (
        <RowList
          {...{ node, path, isRequired, allowsMove }}
          className="grid schema-grid"
          data-details={showsDetails}
          count={columns.length}
          blank={blankValue(schema.items ?? {})}
        >
          <div className="grid-row grid-head" aria-hidden>
            <span />
            <span>Name</span>
            <span>Type</span>
            <span>Null</span>
            <div className="column-details">
              <span>Format</span>
              {keys.includes('from') && <span>Name in the source</span>}
            </div>
          </div>
          {columns.map((column, at) => (
            <SchemaRow
              key={at}
              {...{ node, at, column, keys, readsText }}
              list={path}
              problems={problemsAt(form, [...path, at])}
            />
          ))}
        </RowList>
      )}
      <ListProblems list={list} />
      <div className="list-actions">
        <AddButton list={list} noun="column" />
        <p className="hint" role="status">
          <Message text={status} />
        </p>
      </div>
    </section>
  );
}
