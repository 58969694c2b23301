import { useRef, useState, type ComponentProps, type ComponentType } from 'react';
import { useForm } from './form.ts';
import type { SqlEditorProps, SqlName } from './sql-editor.tsx';

interface Props extends ComponentProps<'textarea'> {
  readonly value: string;
  readonly 'aria-label': string;
  readonly 'data-path': string;
  readonly onText: (text: string) => void;
}

interface Loaded {
  readonly Editor: ComponentType<SqlEditorProps>;
  readonly caret: SqlEditorProps['caret'];
}

/** Plain text until it first has the focus. It takes keys while Monaco loads, and then hands over its caret. */
export function SqlField({ value, onText, ...textarea }: Props) {
  const { variables } = useForm();
  const plain = useRef<HTMLTextAreaElement>(null);
  const [loaded, setLoaded] = useState<Loaded>();
  const load = async () => {
    const { SqlEditor } = await import('./sql-editor.tsx');
    const field = plain.current;
    if (field === null || document.activeElement !== field) return;
    setLoaded({ Editor: SqlEditor, caret: [field.selectionStart, field.selectionEnd] });
  };
  const names = (): Promise<SqlName[]> =>
    Promise.resolve(Object.entries(variables).map(([name, { type }]) => ({ kind: 'variable', name, detail: type })));

  if (loaded) {
    return (
      <div className="input sql" data-path={textarea['data-path']} aria-invalid={textarea['aria-invalid']}>
        <loaded.Editor label={textarea['aria-label']} text={value} caret={loaded.caret} {...{ names, onText }} />
      </div>
    );
  }
  return (
    <textarea
      {...textarea}
      ref={plain}
      className="input code sql"
      placeholder="select …"
      spellCheck={false}
      value={value}
      onChange={({ target }) => onText(target.value)}
      // Without Monaco, the plain field still edits the query.
      onFocus={() => void load().catch(() => undefined)}
    />
  );
}
