import { MoveRight } from 'lucide-react';
import { nameFault } from '../../model/edits/names.ts';
import type { Job } from '../../model/job.ts';
import type { Column } from '../../model/values/column.ts';
import { counted } from '../controls/counted.ts';
import { DraftInput } from '../controls/draft-input.tsx';
import { FieldProblems } from '../forms/field-problems.tsx';
import { nameLink } from '../state/editing.ts';
import type { OpenJob } from '../state/open-job.ts';
import { rowsOn } from '../state/run.ts';

export function LinkInspector({ open, job, name }: { open: OpenJob; job: Job; name: string }) {
  const link = job.links?.[name];
  const columns = open.outline.links[name]?.columns;
  const rows = rowsOn(open.run, name);
  return (
    <>
      <header>
        <span className="component-icon" data-tone="link">
          <MoveRight />
        </span>
        <DraftInput
          className="input title"
          aria-label="Link name"
          value={name}
          faultOf={(draft) => nameFault(draft, Object.keys(job.links ?? {}))}
          onCommit={(to) => nameLink(name, to)}
        />
      </header>
      <div className="inspector-body">
        <p className="muted message">
          {link?.from} → {link?.to}
          {rows !== undefined && ` · ${counted(rows, 'row')}`}
        </p>
        <FieldProblems problems={open.outline.diagnostics.filter((problem) => problem.link === name)} />
        <section>
          <h3 className="heading">Columns</h3>
          {columns ? (
            <ColumnTable columns={columns} />
          ) : (
            <p className="muted">They appear when the nodes before this link have no errors.</p>
          )}
        </section>
      </div>
    </>
  );
}

function ColumnTable({ columns }: { columns: readonly Column[] }) {
  return (
    <table className="column-table" aria-label="Columns">
      <tbody>
        {columns.map(({ name, type, nullable }) => (
          <tr key={name}>
            <th scope="row">
              <code>{name}</code>
            </th>
            <td>{type}</td>
            <td>{nullable && 'nullable'}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
