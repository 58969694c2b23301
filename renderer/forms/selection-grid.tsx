// The columns that a node takes from its input, each with what changes about it.

import { SlidersHorizontal } from 'lucide-react';
import { useState } from 'react';
import { formatPath } from '../../model/diagnostic.ts';
import { blankValue, itemsOf, textAt, valueAt } from '../../model/edits/setting-values.ts';
import { DraftInput } from '../controls/draft-input.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { renameSetting } from '../state/renaming.ts';
import { AddButton, AddColumnsButton } from './add-button.tsx';
import { ColumnField } from './column-field.tsx';
import { Combobox } from './combobox.tsx';
import { Control } from './control.tsx';
import { FieldProblems } from './field-problems.tsx';
import { changeSetting } from './form-edits.ts';
import { problemsAt, useForm, type FieldProps } from './form.ts';
import { ListHeading, ListProblems } from './list-parts.tsx';
import { Row, RowList } from './row-list.tsx';
import { TypeField } from './type-field.tsx';
import { DATE_FORMATS } from './usual-values.ts';

export function SelectionGrid(list: FieldProps) {
  const { node } = useForm();
  const { path, label, schema, isRequired } = list;
  const [items, item] = [itemsOf(list.value), schema.items ?? {}];
  const [showsDetails, setShowsDetails] = useState(false);

  return (
    <section className="list" role="group" aria-label={label} data-path={formatPath(path)}>
      <ListHeading list={list}>
        <IconButton
          icon={SlidersHorizontal}
          label="Show every value for null"
          aria-pressed={showsDetails}
          onClick={() => setShowsDetails(!showsDetails)}
        />
      </ListHeading>
      {items.length > 0 && (
        <RowList
          {...{ node, path, isRequired }}
          className="grid selection-grid"
          count={items.length}
          blank={blankValue(item)}
        >
          <div className="grid-row grid-head" aria-hidden>
            <span />
            <span>Column</span>
            <span>New name</span>
            <span>Type</span>
            <span>Null</span>
          </div>
          {items.map((value, at) => (
            <SelectionRow
              key={at}
              {...{ value, showsDetails, isRequired }}
              schema={item}
              path={[...path, at]}
              label={`Column ${at + 1}`}
            />
          ))}
        </RowList>
      )}
      <ListProblems list={list} />
      <div className="list-actions">
        <AddButton list={list} noun="column" />
        <AddColumnsButton list={list} />
      </div>
    </section>
  );
}

/** What is not set shows, dimmed, as the input has it. */
function SelectionRow({ schema, path, value, label, showsDetails }: FieldProps & { readonly showsDetails: boolean }) {
  const form = useForm();
  const { node } = form;
  const columns = form.columnsFor(schema.properties?.column?.mark, path);
  const text = (key: string) => textAt(value, [key]) ?? '';
  const set = (key: string) => (typed: string) => changeSetting(node, [...path, key], typed || undefined);
  const cell = (key: string, title: string) => ({
    'aria-label': title,
    'aria-invalid': problemsAt(form, [...path, key]).length > 0,
    'data-cell': key,
    'data-path': formatPath([...path, key]),
  });
  const source = columns.find(({ name }) => name === text('column'));
  const [from = '', to] = [source?.type, text('type')];
  const formats = /^(string|int)/.test(to)
    ? DATE_FORMATS[from]
    : /^(string|int)/.test(from)
      ? DATE_FORMATS[to]
      : undefined;
  const ifNull = valueAt(value, ['ifNull']);
  const isUsuallyNullable = source?.nullable === true && ifNull === undefined;

  return (
    <Row path={path} title={label} below={<FieldProblems problems={problemsAt(form, path)} />}>
      <ColumnField
        {...cell('column', 'Column')}
        columns={columns}
        showsType={false}
        value={text('column')}
        onCommit={(column) => changeSetting(node, [...path, 'column'], column)}
      />
      <DraftInput
        {...cell('name', 'New name')}
        className="input code"
        placeholder="same"
        title={text('name')}
        value={text('name')}
        faultOf={() => undefined}
        onCommit={(name) => renameSetting(node, [...path, 'name'], name.trim() === '' ? text('column') : name)}
      />
      <TypeField {...cell('type', 'Type')} isOptional placeholder={from} value={to} onCommit={set('type')} />
      <input
        {...cell('nullable', 'Nullable')}
        type="checkbox"
        checked={(valueAt(value, ['nullable']) ?? isUsuallyNullable) === true}
        onChange={({ target: { checked } }) =>
          changeSetting(node, [...path, 'nullable'], checked === isUsuallyNullable ? undefined : checked)
        }
      />
      <div className="selection-details">
        <label data-used={formats !== undefined || text('format') !== ''}>
          <span>format</span>
          <Combobox
            {...cell('format', 'Format')}
            placeholder="ISO"
            value={text('format')}
            options={formats ?? []}
            onCommit={set('format')}
          />
        </label>
        <label data-used={showsDetails || ifNull !== undefined}>
          <span>if null</span>
          <Control
            schema={schema.properties?.ifNull ?? {}}
            path={[...path, 'ifNull']}
            value={ifNull}
            label="If null"
            isRequired={false}
          />
        </label>
      </div>
    </Row>
  );
}
