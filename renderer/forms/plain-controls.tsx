// The controls that a setting's type alone chooses: a checkbox, a list of choices and a line of text.

import { formatPath } from '../../model/diagnostic.ts';
import { changeSetting, resetTo, typeSetting } from './form-edits.ts';
import { isInvalid, problemsAt, useForm, type FieldProps, type Form } from './form.ts';

export type ControlProps = FieldProps & { readonly id?: string };

const WHOLE_NUMBER = /^(0|-?[1-9]\d{0,14})$/;

/** By these, labels, problems and the keys of a grid find a control. */
export function attributesOf(form: Form, { id, label, path }: ControlProps) {
  return {
    id,
    'aria-label': label,
    'aria-invalid': isInvalid(problemsAt(form, path)),
    'data-path': formatPath(path),
    'data-cell': path.findLast((step) => typeof step === 'string') ?? '',
  };
}

export function textOf(value: unknown): string {
  if (value === undefined) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function storedText({ isRequired }: FieldProps, typed: string): string | undefined {
  return typed === '' && !isRequired ? undefined : typed;
}

export function placeholderOf({ schema }: FieldProps): string {
  return schema.unset ?? textOf(schema.default);
}

export function Checkbox(field: ControlProps) {
  const form = useForm();
  const { schema, path, value, isRequired } = field;
  const usual = schema.default === true;
  return (
    <input
      {...attributesOf(form, field)}
      type="checkbox"
      checked={value === undefined ? usual : value === true}
      onChange={({ target: { checked } }) =>
        changeSetting(form.node, path, checked === usual && !isRequired ? undefined : checked)
      }
    />
  );
}

export function YesOrNo(field: ControlProps) {
  const form = useForm();
  return (
    <select
      {...attributesOf(form, field)}
      className="input"
      value={textOf(field.value)}
      onChange={({ target: { value } }) =>
        changeSetting(form.node, field.path, value === '' ? undefined : value === 'true')
      }
    >
      <option value="">{placeholderOf(field)}</option>
      <option value="true">yes</option>
      <option value="false">no</option>
    </select>
  );
}

export function Choice({ choices, ...field }: ControlProps & { readonly choices: readonly string[] }) {
  const form = useForm();
  const { schema, path, isRequired } = field;
  const usual = textOf(schema.default);
  const shown = textOf(field.value) || usual;
  const options = new Set([...(usual === '' && !isRequired ? [''] : []), ...choices, shown]);
  function choose(chosen: string): void {
    const stored = chosen === usual && !isRequired ? undefined : chosen;
    if (schema.resets) resetTo(form, path, stored);
    else changeSetting(form.node, path, stored);
  }
  return (
    <select
      {...attributesOf(form, field)}
      className="input"
      value={shown}
      onChange={({ target }) => choose(target.value)}
    >
      {[...options].map((option) => (
        <option key={option} value={option} hidden={option === '' && isRequired}>
          {option || (isRequired ? 'Choose…' : (schema.unset ?? '—'))}
        </option>
      ))}
    </select>
  );
}

export function TextOrNumber(field: ControlProps) {
  const form = useForm();
  const { schema, path } = field;
  const text = textOf(field.value);
  const isNumber = schema.type === 'number' || schema.type === 'integer';
  const takesAsNumber = (typed: string) =>
    isNumber ? typed !== '' : schema.anyOf?.some(({ type }) => type === 'integer') && WHOLE_NUMBER.test(typed);
  return (
    <input
      {...attributesOf(form, field)}
      className="input"
      type={isNumber ? 'number' : 'text'}
      min={schema.minimum}
      step={schema.type === 'number' ? 'any' : undefined}
      spellCheck={false}
      placeholder={placeholderOf(field)}
      title={text}
      value={text}
      onChange={({ target: { value: typed } }) =>
        typeSetting(form.node, path, takesAsNumber(typed) ? Number(typed) : storedText(field, typed))
      }
    />
  );
}
