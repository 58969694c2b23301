import {
  ChevronDown,
  GitCompareArrows,
  Layers,
  ListChecks,
  Play,
  Rows2,
  Save,
  Square,
  type LucideIcon,
} from 'lucide-react';
import { setParallel } from '../../model/edits/sections.ts';
import type { Job } from '../../model/job.ts';
import { perform } from '../app/commands.ts';
import { counted } from '../controls/counted.ts';
import { attempt } from '../state/dialog.ts';
import { editJob } from '../state/editing.ts';
import { compareOpenJob } from '../state/inspecting.ts';
import { environmentOf, isUnsaved, type OpenJob } from '../state/open-job.ts';
import { updateActiveJob } from '../state/store.ts';

const USUAL_COUNTS = [1, 2, 3, 4, 8, 16];

export function JobActions({ open }: { open: OpenJob }) {
  return (
    <>
      <EnvironmentChoice open={open} />
      {open.job && <PartitionChoice job={open.job} />}
      <button className="button" title="Check the job" onClick={() => perform('check')}>
        <ListChecks /> <span className="spare">Check</span>
      </button>
      <button
        className="button"
        title="Compare one partition with many"
        onClick={() => attempt(() => compareOpenJob(open.file))}
      >
        <GitCompareArrows /> <span className="spare">Compare</span>
      </button>
      <button className="button" title="Save (Ctrl+S)" disabled={!isUnsaved(open)} onClick={() => perform('save')}>
        <Save /> <span className="spare">Save</span>
      </button>
      {open.run?.status === 'running' ? (
        <button className="button primary run-button" title="Stop (Ctrl+.)" onClick={() => perform('stop')}>
          <Square /> Stop
        </button>
      ) : (
        <button className="button primary run-button" title="Run (Ctrl+Enter)" onClick={() => perform('run')}>
          <Play /> Run
        </button>
      )}
    </>
  );
}

function EnvironmentChoice({ open }: { open: OpenJob }) {
  const names = Object.keys(open.job?.environments ?? {});
  if (names.length === 0) return null;
  return (
    <BarChoice
      icon={Layers}
      label="Environment"
      value={environmentOf(open) ?? ''}
      options={new Map([['', 'Default values'], ...names.map((name) => [name, name] as const)])}
      onChange={(environment) => updateActiveJob(() => ({ environment }))}
    />
  );
}

function PartitionChoice({ job }: { job: Job }) {
  const partitions = job.parallel?.partitions ?? 'auto';
  const counts = [...USUAL_COUNTS, ...(partitions === 'auto' ? [] : [partitions])].sort((a, b) => a - b);
  const options = counts.map((count) => [String(count), counted(count, 'partition')] as const);
  return (
    <BarChoice
      icon={Rows2}
      label="Partitions"
      value={String(partitions)}
      options={new Map([['auto', 'Auto partitions'], ...options])}
      onChange={(count) =>
        editJob((now) => setParallel(now, { partitions: count === 'auto' ? undefined : Number(count) }))
      }
    />
  );
}

interface BarChoiceProps {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly value: string;
  /** From each value to its words. */
  readonly options: ReadonlyMap<string, string>;
  readonly onChange: (value: string) => void;
}

function BarChoice({ icon: Icon, label, value, options, onChange }: BarChoiceProps) {
  return (
    <span className="button picker" title={label}>
      <Icon /> {options.get(value)} <ChevronDown />
      <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
        {[...options].map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </span>
  );
}
