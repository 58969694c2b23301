// The one control that edits a plain value.

import { formatPath } from '../../model/diagnostic.ts';
import { nameFault } from '../../model/edits/names.ts';
import { isPortName } from '../../model/edits/settings.ts';
import { DraftInput } from '../controls/draft-input.tsx';
import { CodeControl } from './code-control.tsx';
import { problemsAt, useForm, type FieldProps } from './form.ts';
import { TypePicker } from './type-picker.tsx';

export function Control({ schema, path, value, label, isRequired, id }: FieldProps & { id?: string }) {
  const form = useForm();
  const text = textOf(value);
  const stored = (typed: string) => (typed === '' && !isRequired ? undefined : typed);
  const shared = {
    id,
    'aria-label': label,
    'aria-invalid': problemsAt(form, path).some(({ severity }) => severity === 'error'),
    'data-path': formatPath(path),
  };

  if (schema.type === 'boolean') {
    const usual = schema.default === true;
    return (
      <input
        {...shared}
        type="checkbox"
        checked={value === undefined ? usual : value === true}
        onChange={({ target: { checked } }) =>
          form.change(path, checked === usual && !isRequired ? undefined : checked)
        }
      />
    );
  }

  // While the columns or links are unknown, their names can be typed.
  const choices = schema.enum ?? (schema.mark ? form.choicesFor(schema.mark, path) : []);
  if (choices.length > 0) {
    const usual = textOf(schema.default);
    const shown = text || usual;
    const options = new Set([...(usual === '' && !isRequired ? [''] : []), ...choices, shown]);
    return (
      <select
        {...shared}
        className="input"
        value={shown}
        onChange={({ target }) => form.change(path, stored(target.value === usual && !isRequired ? '' : target.value))}
      >
        {[...options].map((option) => (
          <option key={option} value={option} hidden={option === '' && isRequired}>
            {option || (isRequired ? 'Choose…' : '—')}
          </option>
        ))}
      </select>
    );
  }

  if (isPortName(path)) {
    const faultOf = (draft: string) => nameFault(draft, form.declaredPorts);
    return <DraftInput {...shared} value={text} faultOf={faultOf} onCommit={(name) => form.change(path, name)} />;
  }

  const role = schema.mark?.role;
  if (role === 'expression' || role === 'sql') {
    return <CodeControl {...shared} language={role} value={text} onText={(typed) => form.type(path, stored(typed))} />;
  }

  const isNumber = schema.type === 'number' || schema.type === 'integer';
  const input = (
    <input
      {...shared}
      className={role === 'path' || role === 'url' || role === 'table' ? 'input code' : 'input'}
      type={isNumber ? 'number' : 'text'}
      spellCheck={false}
      placeholder={textOf(schema.default)}
      title={text}
      value={isNumber ? text : showTabs(text)}
      onChange={({ target: { value: typed } }) =>
        form.type(path, isNumber && typed !== '' ? Number(typed) : stored(typed === TAB ? '\t' : typed))
      }
    />
  );
  if (role !== 'type') return input;
  return (
    <div className="with-picker">
      {input}
      <TypePicker label={label} onChoose={(type) => form.change(path, type)} />
    </div>
  );
}

/** A tab, as a delimiter may be, can be neither typed into a field nor seen in one. */
const TAB = '\\t';

function showTabs(text: string): string {
  return text === '\t' ? TAB : text;
}

function textOf(value: unknown): string {
  if (value === undefined) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}
