import { EllipsisVertical } from 'lucide-react';
import { itemsOf, moveItem } from '../../model/edits/setting-values.ts';
import { Picker } from '../controls/picker.tsx';
import { useForm, type FieldProps } from './form.ts';

export function ItemMenu({ list, index, title }: { list: FieldProps; index: number; title: string }) {
  const form = useForm();
  const items = itemsOf(list.value);
  const moveTo = (label: string, to: number) =>
    to in items ? [{ label, choose: () => form.change(list.path, moveItem(items, index, to)) }] : [];
  const remove = () =>
    form.change(list.path, items.length > 1 || list.isRequired ? items.toSpliced(index, 1) : undefined);
  return (
    <Picker
      className="icon-button"
      label={`Move or remove ${title.toLowerCase()}`}
      choices={[
        ...moveTo('Move up', index - 1),
        ...moveTo('Move down', index + 1),
        { label: 'Remove', choose: remove },
      ]}
    >
      <EllipsisVertical />
    </Picker>
  );
}
