import { EllipsisVertical } from 'lucide-react';
import { itemsOf, moveItem } from '../../model/edits/setting-values.ts';
import { Picker } from '../controls/picker.tsx';
import { changeList } from './form-edits.ts';
import { useForm, type FieldProps } from './form.ts';

export function ItemMenu({ list, index, title }: { list: FieldProps; index: number; title: string }) {
  const { node } = useForm();
  const items = itemsOf(list.value);
  const change = (changed: readonly unknown[]) => changeList(node, list.path, () => changed, list.isRequired);
  const moveTo = (label: string, to: number) =>
    to in items ? [{ label, choose: () => change(moveItem(items, index, to)) }] : [];
  const remove = () => change(items.toSpliced(index, 1));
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
