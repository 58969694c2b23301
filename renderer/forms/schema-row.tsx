import { memo, useState } from 'react';
import { formatPath, type Diagnostic, type SettingPath } from '../../model/diagnostic.ts';
import { upperFirst } from '../../model/edits/names.ts';
import { textAt, valueAt } from '../../model/edits/setting-values.ts';
import { Combobox } from './combobox.tsx';
import { FieldProblems } from './field-problems.tsx';
import { changeSetting, setColumnType, typeSetting } from './form-edits.ts';
import { NameField } from './name-field.tsx';
import { Row } from './row-list.tsx';
import { TypeField } from './type-field.tsx';
import { DATE_FORMATS } from './usual-values.ts';
import { haveSameData, ROWS_AT_ONCE, whenNear } from './when-near.ts';

interface Props {
  readonly node: string;
  readonly list: SettingPath;
  readonly at: number;
  readonly column: unknown;
  /** The settings that a column of this list can have. */
  readonly keys: readonly string[];
  /** A database gives dates as dates, and needs no format. */
  readonly readsText: boolean;
  readonly problems: readonly Diagnostic[];
}

/** It reads no context, so that an edit of one column among hundreds draws one row again. */
export const SchemaRow = memo(function SchemaRow({ node, list, at, column, keys, readsText, problems }: Props) {
  const path = [...list, at];
  const text = (key: string) => textAt(column, [key]) ?? '';
  const [hasFields, setHasFields] = useState(at < ROWS_AT_ONCE);
  if (!hasFields) {
    if (text('name') === '' || problems.length > 0) setHasFields(true);
    return (
      <div className="distant-row" data-row={at} ref={(row) => whenNear(row, () => setHasFields(true))}>
        {text('name')}
      </div>
    );
  }
  const set = (key: string) => (value: unknown) => changeSetting(node, [...path, key], value || undefined);
  const cell = (key: string, label: string) => ({
    'aria-label': label,
    'aria-invalid': problems.some((problem) => problem.path?.[path.length] === key),
    'data-cell': key,
    'data-path': formatPath([...path, key]),
  });
  const number = (key: string, label: string, placeholder?: string) => {
    const value = valueAt(column, [key]);
    return (
      <label>
        <span>{label}</span>
        <input
          {...cell(key, upperFirst(label))}
          className="input"
          inputMode="numeric"
          placeholder={placeholder}
          value={typeof value === 'number' ? value : ''}
          onChange={({ target: { value: typed } }) => {
            if (/^\d{0,9}$/.test(typed)) typeSetting(node, [...path, key], typed === '' ? undefined : Number(typed));
          }}
        />
      </label>
    );
  };
  const formats = readsText ? DATE_FORMATS[text('type')] : undefined;
  const details = (
    <div className="column-details">
      <label data-used={formats !== undefined || text('format') !== ''}>
        <span>format</span>
        <Combobox
          {...cell('format', 'Format')}
          placeholder={formats && 'detected'}
          value={text('format')}
          options={formats ?? []}
          onCommit={set('format')}
        />
      </label>
      {keys.includes('from') && (
        <label className="source-name" data-used={text('from') !== ''}>
          <span>from</span>
          <Combobox
            {...cell('from', 'Name in the source')}
            placeholder={text('name')}
            value={text('from')}
            options={[]}
            onCommit={set('from')}
          />
        </label>
      )}
    </div>
  );
  return (
    <Row path={path} title={`Column ${at + 1}`} below={<FieldProblems problems={problems} />}>
      <NameField
        {...cell('name', 'Name')}
        placeholder="Name"
        node={node}
        path={[...path, 'name']}
        value={text('name')}
      />
      <TypeField {...cell('type', 'Type')} value={text('type')} onCommit={(type) => setColumnType(node, path, type)} />
      <input
        {...cell('nullable', 'Nullable')}
        type="checkbox"
        checked={valueAt(column, ['nullable']) === true}
        onChange={({ target }) => set('nullable')(target.checked)}
      />
      {details}
      {keys.includes('width') && (
        <div className="column-place">
          {number('start', 'start', 'next')}
          {number('width', 'width')}
          {(/^(int|decimal|double)/.test(text('type')) || valueAt(column, ['impliedDecimals']) !== undefined) &&
            number('impliedDecimals', 'implied decimals', 'none')}
        </div>
      )}
    </Row>
  );
}, haveSameData);
