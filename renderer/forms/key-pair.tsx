import { formatPath } from '../../model/diagnostic.ts';
import { textAt } from '../../model/edits/setting-values.ts';
import { ColumnField } from './column-field.tsx';
import { changeSetting } from './form-edits.ts';
import { useForm, type FieldProps } from './form.ts';
import { propertiesOf } from './schema-reading.ts';

/** A column from each input. Where all have one name, the job file has just that name. */
export function KeyPair({ schema, path, value }: FieldProps) {
  const form = useForm();
  const sides = propertiesOf(schema).map((side) => ({
    ...side,
    name: typeof value === 'string' ? value : (textAt(value, [side.key]) ?? ''),
    columns: form.columnsFor(side.schema.mark, path),
  }));
  const choose = (chosenKey: string, chosen: string) => {
    const names = sides.map(({ key, name, columns }) => {
      const follows = name === '' && columns.some((column) => column.name === chosen);
      return [key, key === chosenKey || follows ? chosen : name] as const;
    });
    changeSetting(form.node, path, names.every(([, name]) => name === chosen) ? chosen : Object.fromEntries(names));
  };
  return sides.map(({ key, label, name, columns }) => (
    <ColumnField
      key={key}
      aria-label={label}
      data-cell={key}
      data-path={formatPath([...path, key])}
      value={name}
      columns={columns}
      onCommit={(chosen) => choose(key, chosen)}
    />
  ));
}
