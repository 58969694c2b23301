import { formatPath } from '../../model/diagnostic.ts';
import { useForm, type FieldProps } from './form.ts';

/** A flag that follows from an expression until it is set. Clicks go from unset to yes, to no, and back. */
export function DerivedFlag({ schema, path, value, label }: FieldProps) {
  const form = useForm();
  return (
    <input
      type="checkbox"
      aria-label={label}
      title={schema.description}
      data-path={formatPath(path)}
      ref={(box) => {
        if (box) box.indeterminate = value === undefined;
      }}
      checked={value === true}
      onChange={() => form.change(path, value === false ? undefined : value === undefined)}
    />
  );
}
