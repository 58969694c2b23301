import { ListPlus, Plus } from 'lucide-react';
import type { MouseEvent } from 'react';
import { flushSync } from 'react-dom';
import { withEveryColumn, withoutField } from '../../model/edits/fixed-fields.ts';
import { blankValue, itemsOf, textAt } from '../../model/edits/setting-values.ts';
import { focusSetting } from './focus-setting.ts';
import { changeList } from './form-edits.ts';
import { isShownInList, useForm, type FieldProps } from './form.ts';
import { isFieldList } from './schema-reading.ts';

interface Props {
  readonly list: FieldProps;
  readonly noun: string;
  /** What the new item starts as, where its schema cannot tell. */
  readonly blank?: unknown;
}

export function AddButton({ list: { path, schema, value }, noun, blank }: Props) {
  const { node } = useForm();
  const add = ({ currentTarget }: MouseEvent) => {
    // The new item's first field can take the focus only once it is drawn.
    flushSync(() => changeList(node, path, (items) => [...items, blank ?? blankValue(schema.items ?? {})], true));
    const section = currentTarget.closest('section');
    if (section) focusSetting(section, { path: [...path, itemsOf(value).length] });
  };
  return (
    <button className="text-button" onClick={add}>
      <Plus /> Add {noun}
    </button>
  );
}

/** Adds an item for each incoming column that has none. */
export function AddColumnsButton({ list }: { list: FieldProps }) {
  const form = useForm();
  const { path, schema, value } = list;
  const columns = form.columnsFor(schema.items?.properties?.column?.mark, path);
  if (withoutField(columns, itemsOf(value)).length === 0) return null;
  const hasWidths = isFieldList(schema) && isShownInList(form, list, 'width');
  const withAll = (fields: readonly unknown[]) =>
    hasWidths
      ? withEveryColumn(fields, columns)
      : [
          ...fields.filter((field) => textAt(field, ['column'])),
          ...withoutField(columns, fields).map(({ name }) => ({ column: name })),
        ];
  const add = ({ currentTarget }: MouseEvent) => {
    const section = currentTarget.closest('section');
    flushSync(() => changeList(form.node, path, withAll, true));
    if (section) focusSetting(section, { path: [...path, 0, 'width'] });
  };
  return (
    <button
      className="text-button"
      title={hasWidths ? 'Each gets a width that fits its type' : undefined}
      onClick={add}
    >
      <ListPlus /> Add all columns
    </button>
  );
}
