import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isInUse, useForm } from './form.ts';
import { isColumnList, type Property } from './schema-reading.ts';

interface Props {
  readonly properties: readonly Property[];
  readonly draw: (property: Property) => ReactNode;
}

/** The settings marked `more` stay behind a button, unless they have a value or a problem. */
export function FoldedSettings({ properties, draw }: Props) {
  const form = useForm();
  const [isOpen, setOpen] = useState(false);
  // A field that has just been emptied must not vanish under the caret.
  const [focused, setFocused] = useState<string>();
  const headings = [...new Set(properties.flatMap(({ schema }) => schema.more ?? []))];
  const under = (heading?: string) => properties.filter(({ schema }) => schema.more === heading);
  const hidden = headings.flatMap(under).filter(({ key }) => !isInUse(form, [key]));
  const isDrawn = (property: Property) => isOpen || property.key === focused || !hidden.includes(property);
  const labels = hidden.map(({ label }) => label).join(', ');

  return (
    <>
      {under().map(draw)}
      {headings.flatMap((heading) => [
        isOpen && headings.length > 1 && (
          <h3 key={heading} className="heading more-heading">
            {heading}
          </h3>
        ),
        ...under(heading)
          .filter(isDrawn)
          .map((property) => (
            <div key={property.key} className="members" onFocus={() => setFocused(property.key)}>
              {draw(property)}
            </div>
          )),
      ])}
      {hidden.length > 0 && (
        <button
          className="more-settings"
          aria-expanded={isOpen}
          title={labels}
          onClick={() => {
            setOpen(!isOpen);
            setFocused(undefined);
          }}
        >
          <ChevronRight />
          {isOpen ? 'Fewer settings' : 'More settings'}
          {!isOpen && <small className="clip">{labels}</small>}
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
