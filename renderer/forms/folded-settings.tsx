import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { problemsAt, useForm } from './form.ts';
import { isColumnList, type Property } from './schema-reading.ts';

/** Optional settings that most users of their component want to see. */
const USUAL = new Set([
  ...['connection', 'url', 'table', 'action', 'prepare', 'keys', 'join', 'match'],
  ...['header', 'delimiter', 'sheet', 'records', 'recordTypes', 'paging', 'to'],
]);
const LEAST_FOLDED = 3;

interface Props {
  readonly properties: readonly Property[];
  readonly values: Readonly<Record<string, unknown>>;
  readonly draw: (property: Property) => ReactNode;
}

/** Rarely used settings stay behind a button, unless they have a value or a problem. */
export function FoldedSettings({ properties, values, draw }: Props) {
  const form = useForm();
  const [isOpen, setOpen] = useState(false);
  // A field that has just been emptied must not vanish under the caret.
  const [focused, setFocused] = useState<string>();
  const rare = properties.filter(
    ({ key, schema, isRequired }) => !isRequired && !USUAL.has(key) && schema.mark?.role !== 'sql',
  );
  if (rare.length < LEAST_FOLDED || form.component?.family === 'transform') return properties.map(draw);

  const isIdle = ({ key }: Property) => values[key] === undefined && problemsAt(form, [key]).length === 0;
  const hidden = rare.filter(isIdle).map(({ label }) => label);
  const shown = rare.filter((property) => isOpen || property.key === focused || !isIdle(property));
  return (
    <>
      {properties.filter((property) => !rare.includes(property)).map(draw)}
      {shown.map((property) => (
        <div key={property.key} className="members" onFocus={() => setFocused(property.key)}>
          {draw(property)}
        </div>
      ))}
      {hidden.length > 0 && (
        <button
          className="more-settings"
          aria-expanded={isOpen}
          title={hidden.join(', ')}
          onClick={() => {
            setOpen(!isOpen);
            setFocused(undefined);
          }}
        >
          <ChevronRight />
          {isOpen ? 'Fewer settings' : 'More settings'}
          {!isOpen && <small className="clip">{hidden.join(', ')}</small>}
        </button>
      )}
    </>
  );
}

/** What comes before a reader's columns is folded apart from what follows them, and the description stays last. */
export function sectionsOf(properties: readonly Property[]): Property[][] {
  const end = properties.filter(({ key }) => key === 'description');
  const own = properties.filter((property) => !end.includes(property));
  const columns = Math.max(
    0,
    own.findIndex(({ schema }) => isColumnList(schema)),
  );
  return [own.slice(0, columns), own.slice(columns, columns + 1), own.slice(columns + 1), end];
}
