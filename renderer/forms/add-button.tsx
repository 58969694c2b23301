import { Plus } from 'lucide-react';
import type { MouseEvent } from 'react';
import { flushSync } from 'react-dom';
import { blankValue, itemsOf } from '../../model/edits/setting-values.ts';
import { focusSetting } from './focus-setting.ts';
import { changeList, useForm, type FieldProps } from './form.ts';

export function AddButton({ list: { path, schema, value }, noun }: { list: FieldProps; noun: string }) {
  const { node } = useForm();
  const add = ({ currentTarget }: MouseEvent) => {
    // The new item's first field can take the focus only once it is drawn.
    flushSync(() => changeList(node, path, (items) => [...items, blankValue(schema.items ?? {})], true));
    const section = currentTarget.closest('section');
    if (section) focusSetting(section, { path: [...path, itemsOf(value).length] });
  };
  return (
    <button className="text-button" onClick={add}>
      <Plus /> Add {noun}
    </button>
  );
}
