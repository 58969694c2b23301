import { formatPath, type SettingPath } from '../../model/diagnostic.ts';

interface Props {
  /** With `path`, the setting of the active job that this edits. */
  readonly node: string;
  readonly path: SettingPath;
  readonly label: string;
  readonly value: string;
  readonly id?: string;
  readonly onText: (text: string) => void;
}

export function ExpressionField({ path, label, value, id, onText }: Props) {
  return (
    <textarea
      id={id}
      className="input code"
      aria-label={label}
      data-path={formatPath(path)}
      value={value}
      onChange={({ target }) => onText(target.value)}
    />
  );
}
