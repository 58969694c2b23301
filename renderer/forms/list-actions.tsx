import { ListPlus, Plus } from 'lucide-react';
import type { MouseEvent } from 'react';
import { flushSync } from 'react-dom';
import { withMappedColumns, type RowColumn } from '../../model/edits/mapped-columns.ts';
import { freeName } from '../../model/edits/names.ts';
import { blankValue, itemsOf, withValueAt } from '../../model/edits/setting-values.ts';
import { isPortList } from '../../model/edits/settings.ts';
import { Picker } from '../controls/picker.tsx';
import { focusSetting } from './focus-setting.ts';
import { useForm, type FieldProps } from './form.ts';

export function ListActions({ list, noun }: { list: FieldProps; noun: string }) {
  const form = useForm();
  const { path, schema } = list;
  const items = itemsOf(list.value);

  const add = ({ currentTarget }: MouseEvent) => {
    const blank = blankValue(schema.items ?? {});
    const item = isPortList(path) ? withValueAt(blank, ['name'], freeName('out', form.declaredPorts)) : blank;
    // The new item's first field can take the focus only once it is drawn.
    flushSync(() => form.change(path, [...items, item]));
    const section = currentTarget.closest('section');
    if (section) focusSetting(section, { path: [...path, items.length] });
  };

  const mapsColumns = path.at(-1) === 'columns' && schema.items?.properties?.value?.mark?.role === 'expression';
  const choiceOf = (label: string, group: string, inputs: readonly RowColumn[]) => ({
    label,
    group,
    choose: () => form.change(path, withMappedColumns(items, inputs)),
  });
  const choices = [...new Set(form.readable.map(({ row }) => row))].flatMap((row) => {
    const inputs = form.readable.filter((input) => input.row === row);
    return [
      choiceOf(`All of ${row}`, row, inputs),
      ...inputs.map((input) => choiceOf(`${row}.${input.column}`, row, [input])),
    ];
  });

  return (
    <div className="list-actions">
      <button className="text-button" onClick={add}>
        <Plus /> Add {noun}
      </button>
      {mapsColumns && (
        <Picker className="text-button" label="Add from an input" choices={choices}>
          <ListPlus /> Add from an input
        </Picker>
      )}
    </div>
  );
}
