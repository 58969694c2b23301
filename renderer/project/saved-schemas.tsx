import { TableProperties, X } from 'lucide-react';
import { IconButton } from '../controls/icon-button.tsx';
import { dragging } from '../sources/dropping.ts';
import { removeSchema, takeSchema } from '../sources/schemas.ts';
import { useSources } from '../sources/source-store.ts';
import { attempt } from '../state/dialog.ts';
import { SideSection } from './side-section.tsx';

export function SavedSchemas() {
  const schemas = Object.entries(useSources((sources) => sources.saved?.schemas) ?? {});
  return (
    <SideSection title="Schemas" icon={TableProperties} count={schemas.length} isUsuallyOpen={schemas.length > 0}>
      {schemas.map(([name, columns]) => (
        <li key={name} className="side-line">
          <button
            className="side-row"
            title={`${columns.map((column) => column.name).join(', ')}\nDrag it onto a reader, or click to apply it to the selected one`}
            {...dragging({ kind: 'schema', name })}
            onClick={() => attempt(() => takeSchema(name))}
          >
            <TableProperties />
            <span className="clip">{name}</span>
          </button>
          <div className="side-actions">
            <IconButton
              icon={X}
              label={`Remove the schema ${name}`}
              onClick={() => attempt(() => removeSchema(name))}
            />
          </div>
        </li>
      ))}
      {schemas.length === 0 && <li className="side-hint">Save a reader’s columns to use them again.</li>}
    </SideSection>
  );
}
