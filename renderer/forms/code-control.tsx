import { Braces } from 'lucide-react';
import { useRef, type ComponentProps } from 'react';
import { columnExpression } from '../../model/edits/mapped-columns.ts';
import { Picker } from '../controls/picker.tsx';
import { useForm } from './form.ts';

interface Props extends ComponentProps<'textarea'> {
  readonly language: 'expression' | 'sql';
  readonly value: string;
  readonly onText: (text: string) => void;
}

/** A field that grows with its code, and offers the names that the code can use. */
export function CodeControl({ language, value, onText, ...textarea }: Props) {
  const { readable, variables } = useForm();
  const field = useRef<HTMLTextAreaElement>(null);
  const names =
    language === 'sql'
      ? variables.map((name) => ({ group: 'context', label: `:${name}` }))
      : [
          ...readable.map((input) => ({ group: input.row, label: columnExpression(input) })),
          ...variables.map((name) => ({ group: 'context', label: `context.${name}` })),
        ];
  const insert = (name: string) => {
    if (field.current === null) return;
    field.current.setRangeText(name, field.current.selectionStart, field.current.selectionEnd, 'end');
    field.current.focus();
    onText(field.current.value);
  };
  return (
    <div className="with-picker">
      <textarea
        {...textarea}
        ref={field}
        className={`input code ${language}`}
        rows={1}
        spellCheck={false}
        value={value}
        onChange={({ target }) => onText(target.value)}
      />
      <Picker
        className="icon-button"
        label="Insert a name"
        choices={names.map((name) => ({ ...name, choose: () => insert(name.label) }))}
      >
        <Braces />
      </Picker>
    </div>
  );
}
