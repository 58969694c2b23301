import { formatPath } from '../../model/diagnostic.ts';
import { textAt } from '../../model/edits/setting-values.ts';
import { ColumnField } from './column-field.tsx';
import { changeSetting } from './form-edits.ts';
import { useForm, type FieldProps } from './form.ts';

const SWITCHES = [
  { key: 'order', other: 'desc', words: ['ascending', 'descending'] },
  { key: 'nulls', other: 'last', words: ['nulls first', 'nulls last'] },
];

export function SortKey({ schema, path, value }: FieldProps) {
  const form = useForm();
  return (
    <>
      <ColumnField
        aria-label="Column"
        data-cell="column"
        data-path={formatPath([...path, 'column'])}
        value={textAt(value, ['column']) ?? ''}
        columns={form.columnsFor(schema.properties?.column?.mark, path)}
        onCommit={(column) => changeSetting(form.node, [...path, 'column'], column)}
      />
      {SWITCHES.map(({ key, other, words: [usual, switched] }) => {
        const isSwitched = textAt(value, [key]) === other;
        return (
          <button
            key={key}
            className="key-switch"
            data-cell={key}
            title={`Switch to ${(isSwitched ? usual : switched) ?? ''}`}
            onClick={() => changeSetting(form.node, [...path, key], isSwitched ? undefined : other)}
          >
            {isSwitched ? switched : usual}
          </button>
        );
      })}
    </>
  );
}
