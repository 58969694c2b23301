import { FileText, Workflow } from 'lucide-react';
import { additions } from '../canvas/adding.tsx';
import { goTo } from '../canvas/selecting.ts';
import { showsCanvas } from '../canvas/drawn.ts';
import { componentOf } from '../../model/edits/link-lists.ts';
import { ComponentIcon } from '../controls/component-icon.tsx';
import { addProjectFiles } from '../sources/adding-files.ts';
import { useSources } from '../sources/source-store.ts';
import { attempt } from '../state/dialog.ts';
import { openJob } from '../state/job-files.ts';
import { nameOf } from '../state/open-job.ts';
import { activeJob, useStudio } from '../state/store.ts';
import { matching, offerChoices, type Choice } from './choosing.ts';
import { GROUPS, type Command } from './command.ts';
import { start } from './start.ts';

export function openCommandPalette(commands: readonly Command[]): void {
  const actions = commands
    .toSorted((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group))
    .map((command): Choice => {
      const { title, group, keys } = command;
      return { title, group, keys: keys[0], choose: () => start(command) };
    });
  const components = (showsCanvas(activeJob()) ? additions() : []).map((choice): Choice => ({
    ...choice,
    title: `Add ${choice.title}`,
    group: 'Components',
    aliases: [choice.title, ...(choice.aliases ?? [])],
  }));
  const choices = [...actions, ...jobChoices(), ...components, ...nodeChoices(), ...fileChoices()];
  offerChoices({
    label: 'Command palette',
    placeholder: 'Search commands, jobs, components, nodes and files',
    nothingFound: 'Nothing has that name.',
    choicesFor: (query) => matching(choices, query),
  });
}

function jobChoices(): Choice[] {
  return (useStudio.getState().project?.jobs ?? []).map((file) => ({
    title: `Open ${nameOf(file)}`,
    group: 'Jobs',
    icon: <Workflow />,
    detail: file,
    aliases: [nameOf(file)],
    choose: () => attempt(() => openJob(file)),
  }));
}

function fileChoices(): Choice[] {
  const open = activeJob();
  if (open !== undefined && !showsCanvas(open)) return [];
  return useSources.getState().files.map(({ path }) => ({
    title: `Read ${path}`,
    group: 'Data files',
    icon: <FileText />,
    aliases: [path],
    choose: () => attempt(() => addProjectFiles([path])),
  }));
}

function nodeChoices(): Choice[] {
  const job = activeJob()?.job;
  if (job === undefined) return [];
  return Object.keys(job.nodes).map((node) => ({
    title: `Go to ${node}`,
    group: 'Nodes',
    icon: <ComponentIcon component={componentOf(job, useStudio.getState().components, node)} />,
    aliases: [node],
    choose: () => goTo({ node }),
  }));
}
