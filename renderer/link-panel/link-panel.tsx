import { MoveRight } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { nameFault } from '../../model/edits/names.ts';
import type { Job } from '../../model/job.ts';
import { counted } from '../../model/values/counted.ts';
import { DraftInput } from '../controls/draft-input.tsx';
import { nameLink } from '../state/editing.ts';
import type { OpenJob } from '../state/open-job.ts';
import { rowsOn } from '../state/run.ts';
import { ColumnTable } from './column-table.tsx';
import { PartitioningForm } from './partitioning-form.tsx';
import './link-panel.css';

export function LinkPanel({ open, job, name }: { open: OpenJob; job: Job; name: string }) {
  const link = job.links?.[name];
  const columns = open.outline.links[name]?.columns;
  const rows = rowsOn(open.run, name);
  if (link === undefined) return null;
  const ends = `${link.from} → ${link.to}`;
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
      <Tabs.Root className="link-panel" defaultValue="partitioning">
        <div className="tab-bar">
          <Tabs.List aria-label="Link">
            <Tabs.Trigger value="partitioning">Partitioning</Tabs.Trigger>
            <Tabs.Trigger value="columns">Columns</Tabs.Trigger>
          </Tabs.List>
          <p className="clip" title={ends}>
            {ends}
          </p>
        </div>
        <Tabs.Content value="partitioning" className="inspector-body" tabIndex={-1}>
          <PartitioningForm open={open} job={job} name={name} link={link} />
        </Tabs.Content>
        <Tabs.Content value="columns" className="inspector-body" tabIndex={-1}>
          {rows !== undefined && <p className="muted">{counted(rows, 'row')} in the last run</p>}
          {columns ? (
            <ColumnTable link={name} columns={columns} />
          ) : (
            <p className="muted">They appear when the nodes before this link have no errors.</p>
          )}
        </Tabs.Content>
      </Tabs.Root>
    </>
  );
}
