// The one control that edits a plain value. Its schema's mark chooses it.

import { formatPath } from '../../model/diagnostic.ts';
import { isPortList } from '../../model/edits/settings.ts';
import { CodeField } from '../expression/code-field.tsx';
import { ExpressionField } from '../expression/expression-field.tsx';
import { UrlField } from '../sources/database-field.tsx';
import { SheetField } from '../sources/sheet-field.tsx';
import { FileField, TableColumnField, TableField } from '../sources/source-fields.tsx';
import { CalledJobField, CalledVariableField } from './called-job.tsx';
import { ColumnField } from './column-field.tsx';
import { Combobox, type Option } from './combobox.tsx';
import { changeSetting, problemsAt, setGenerator, typeSetting, useForm, type FieldProps } from './form.ts';
import { NameField, PortNameField } from './name-field.tsx';
import { SqlField } from './sql-field.tsx';
import { TypeField } from './type-field.tsx';
import { VariableField } from './variable-field.tsx';

/** A tab, as a delimiter may be, can be neither typed into a field nor seen in one. */
const TAB = '\\t';

const WHOLE_NUMBER = /^(0|-?[1-9]\d{0,14})$/;

/** Usual values of the settings that file components share, by their key. Any other can be typed. */
const USUAL: Partial<Record<string, readonly Option[]>> = {
  delimiter: [
    { value: ',', detail: 'Comma' },
    { value: ';', detail: 'Semicolon' },
    { value: TAB, detail: 'Tab' },
    { value: '|', detail: 'Bar' },
  ],
  encoding: [
    { value: 'utf-8' },
    { value: 'windows-1252', detail: 'Western' },
    { value: 'windows-1250', detail: 'Central European' },
    { value: 'windows-1251', detail: 'Cyrillic' },
    { value: 'utf-16' },
    { value: 'shift_jis', detail: 'Japanese' },
    { value: 'gb18030', detail: 'Chinese' },
  ],
};

/** Of a workbook that is read: a name or a position. */
export function isSheet({ schema, path }: Pick<FieldProps, 'schema' | 'path'>): boolean {
  return schema.anyOf !== undefined && path.join() === 'sheet';
}

export function Control({ schema, path, value, label, isRequired, id }: FieldProps & { id?: string }) {
  const form = useForm();
  const { node } = form;
  const { mark } = schema;
  const text = textOf(value);
  const stored = (typed: string) => (typed === '' && !isRequired ? undefined : typed === TAB ? '\t' : typed);
  const key = path.findLast((step) => typeof step === 'string') ?? '';
  const onCommit = (typed: string) =>
    key === 'generator' ? setGenerator(node, path.slice(0, -1), typed) : changeSetting(node, path, stored(typed));
  const onType = (typed: string) => typeSetting(node, path, stored(typed));
  const shared = {
    id,
    'aria-label': label,
    'aria-invalid': problemsAt(form, path).length > 0,
    'data-path': formatPath(path),
    'data-cell': key,
  };

  if (schema.type === 'boolean') {
    const usual = schema.default === true;
    return (
      <input
        {...shared}
        type="checkbox"
        checked={value === undefined ? usual : value === true}
        onChange={({ target: { checked } }) =>
          changeSetting(node, path, checked === usual && !isRequired ? undefined : checked)
        }
      />
    );
  }

  const choices = schema.enum ?? (mark?.role === 'link' ? form.linksInto(mark.of) : []);
  if (choices.length > 0) {
    const usual = textOf(schema.default);
    const shown = text || usual;
    const options = new Set([...(usual === '' && !isRequired ? [''] : []), ...choices, shown]);
    return (
      <select
        {...shared}
        className="input"
        value={shown}
        onChange={({ target }) => onCommit(target.value === usual && !isRequired ? '' : target.value)}
      >
        {[...options].map((option) => (
          <option key={option} value={option} hidden={option === '' && isRequired}>
            {option || (isRequired ? 'Choose…' : '—')}
          </option>
        ))}
      </select>
    );
  }

  if (isSheet({ schema, path })) return <SheetField {...shared} value={text} />;
  if (key === 'name' && isPortList(path.slice(0, -2)))
    return <PortNameField {...shared} {...{ node, path }} value={text} />;

  const field = { ...shared, value: text, onCommit };
  if (key === 'equals') return <TableColumnField {...field} />;
  if (form.component?.name === 'run-job' && key === 'job') return <CalledJobField {...field} onType={onType} />;
  if (form.component?.name === 'run-job' && key === 'variable') return <CalledVariableField {...field} />;
  switch (mark?.role) {
    case 'name':
      return <NameField {...shared} node={node} path={path} value={text} />;
    case 'column':
    case 'own-column':
    case 'link-column':
      return (
        <ColumnField {...field} placeholder={isRequired ? 'Column' : 'none'} columns={form.columnsFor(mark, path)} />
      );
    case 'variable':
      return <VariableField {...field} />;
    case 'node':
      return <Combobox {...field} options={form.nodesWith(mark.component).map((name) => ({ value: name }))} />;
    case 'type':
      return <TypeField {...field} isOptional={!isRequired} placeholder={isRequired ? undefined : 'auto'} />;
    case 'expression':
      if ('statements' in mark) return <CodeField {...shared} {...{ node, path }} value={text} onText={onType} />;
      return <ExpressionField {...{ id, node, path, label }} value={text} onText={onType} />;
    case 'sql':
      return <SqlField {...shared} value={text} onText={onType} />;
    case 'path':
      return <FileField {...field} onType={onType} />;
    case 'url':
      return <UrlField {...field} onType={onType} />;
    case 'table':
      return <TableField {...field} onType={onType} />;
    default:
  }

  const placeholder = textOf(schema.default);
  const options = USUAL[key];
  if (options) return <Combobox {...field} {...{ options, placeholder }} value={text === '\t' ? TAB : text} />;
  if (key === 'body' || key === 'original' || key === 'todo') {
    return (
      <textarea
        {...shared}
        className={key === 'todo' ? 'input lines' : 'input code lines'}
        spellCheck={false}
        value={text}
        onChange={({ target }) => onType(target.value)}
      />
    );
  }
  const isNumber = schema.type === 'number' || schema.type === 'integer';
  const takesAsNumber = (typed: string) =>
    isNumber ? typed !== '' : schema.anyOf?.some(({ type }) => type === 'integer') && WHOLE_NUMBER.test(typed);
  return (
    <input
      {...shared}
      className="input"
      type={isNumber ? 'number' : 'text'}
      min={schema.minimum}
      step={schema.type === 'number' ? 'any' : undefined}
      spellCheck={false}
      placeholder={placeholder}
      title={text}
      value={text}
      onChange={({ target: { value: typed } }) =>
        typeSetting(node, path, takesAsNumber(typed) ? Number(typed) : stored(typed))
      }
    />
  );
}

function textOf(value: unknown): string {
  if (value === undefined) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}
