// The choices in the top bar that decide how the job runs.

import { setParallel } from '../../model/edits/sections.ts';
import { counted } from '../../model/values/counted.ts';
import { matching, offerChoices } from '../commands/choosing.ts';
import { editJob } from '../state/editing.ts';
import { environmentOf, type OpenJob } from '../state/open-job.ts';
import { activeJob, updateActiveJob } from '../state/store.ts';

export interface RunSetting {
  readonly label: string;
  readonly value: string;
  /** From each value to its words. */
  readonly options: ReadonlyMap<string, string>;
  readonly change: (value: string) => void;
}

const USUAL_COUNTS = [1, 2, 3, 4, 8, 16];

export function environmentSetting(open: OpenJob): RunSetting {
  const names = Object.keys(open.job?.environments ?? {});
  return {
    label: 'Environment',
    value: environmentOf(open) ?? '',
    options: new Map([['', 'Default values'], ...names.map((name) => [name, name] as const)]),
    change: (environment) => updateActiveJob(() => ({ environment })),
  };
}

export function partitionSetting({ job }: OpenJob): RunSetting {
  const partitions = job?.parallel?.partitions ?? 'auto';
  const counts = [...USUAL_COUNTS, ...(partitions === 'auto' ? [] : [partitions])].sort((a, b) => a - b);
  const options = counts.map((count) => [String(count), counted(count, 'partition')] as const);
  return {
    label: 'Partitions',
    value: String(partitions),
    options: new Map([['auto', 'Auto partitions'], ...options]),
    change: (count) => editJob((now) => setParallel(now, { partitions: count === 'auto' ? undefined : Number(count) })),
  };
}

export function chooseAmong(settingOf: (open: OpenJob) => RunSetting): void {
  const open = activeJob();
  if (open === undefined) return;
  const { label, value, options, change } = settingOf(open);
  const choices = [...options].map(([option, title]) => ({
    title,
    detail: option === value ? 'chosen' : undefined,
    choose: () => change(option),
  }));
  offerChoices({
    label,
    placeholder: label,
    nothingFound: 'There is no such choice.',
    choicesFor: (query) => matching(choices, query),
  });
}
