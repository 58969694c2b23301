// The fields of a node that calls another job: its file, its variables and its environments.

import { useState, type ComponentProps } from 'react';
import { parseJob } from '../../model/job-file.ts';
import type { Job } from '../../model/job.ts';
import { pathFromJob } from '../../model/project-paths.ts';
import { calledFile } from '../state/called-job.ts';
import { readJobFile, refreshJobList } from '../state/disk.ts';
import { useActiveJob, useStudio } from '../state/store.ts';
import { Combobox, type Option } from './combobox.tsx';
import { useForm } from './form.ts';

type Props = Omit<ComponentProps<typeof Combobox>, 'options'>;

export function CalledJobField(combobox: Props) {
  const caller = useActiveJob()?.file ?? '';
  const jobs = useStudio(({ project }) => project?.jobs) ?? [];
  const options = jobs.filter((file) => file !== caller).map((file) => ({ value: pathFromJob(caller, file) }));
  const refresh = () => void refreshJobList().catch(() => undefined);
  return <Combobox {...combobox} placeholder="Choose a job" options={options} onOpen={refresh} />;
}

export function CalledVariableField(combobox: Props) {
  const offered = useCalledOptions(({ context = {} }) =>
    Object.entries(context).map(([value, { type }]) => ({ value, detail: type })),
  );
  return <Combobox {...combobox} {...offered} placeholder="Variable" />;
}

export function CalledEnvironmentField(combobox: Props) {
  const offered = useCalledOptions(({ environments = {} }) => Object.keys(environments).map((value) => ({ value })));
  return <Combobox {...combobox} {...offered} />;
}

/** The called job is read each time that the list opens. */
function useCalledOptions(optionsOf: (called: Job) => readonly Option[]) {
  const { node } = useForm();
  const open = useActiveJob();
  const [options, setOptions] = useState<readonly Option[]>([]);
  const load = async () => {
    const file = open && calledFile(open, node);
    // The check says what is wrong with a job that cannot be read.
    const read = file === undefined ? undefined : await readJobFile(file).catch(() => undefined);
    const { job } = parseJob(read?.text ?? '');
    setOptions(job ? optionsOf(job) : []);
  };
  return { options, onOpen: () => void load() };
}
