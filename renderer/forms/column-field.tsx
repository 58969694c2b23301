import type { ComponentProps } from 'react';
import type { Column } from '../../model/values/column.ts';
import { Combobox, type Option } from './combobox.tsx';

type Props = Omit<ComponentProps<typeof Combobox>, 'options'> & {
  readonly columns: readonly Column[];
  readonly showsType?: boolean;
};

/** While the columns are unknown, a name can be typed. */
const read = (typed: string, [first]: readonly Option[]) => (typed === '' ? '' : (first?.value ?? typed));

export function ColumnField({ columns, showsType = true, ...combobox }: Props) {
  const options = columns.map(({ name, type, nullable }) => ({ value: name, detail: nullable ? `${type}?` : type }));
  const detail = options.find(({ value }) => value === combobox.value)?.detail;
  return (
    <Combobox
      placeholder="Column"
      {...combobox}
      options={options}
      detail={showsType ? detail : undefined}
      read={read}
    />
  );
}
