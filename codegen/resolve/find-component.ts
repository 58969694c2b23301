// Finds the component that a node names, among the built-ins or in its project.

import type { Component } from '../../components-lib/component.ts';
import { COMPONENTS } from '../../components-lib/index.ts';
import { PROJECT_FILE, type JobProject } from '../../model/job-project.ts';
import { isOwnName, ownFileOf, ownNameOf } from '../../model/own-component.ts';
import { suggest } from '../../model/suggest.ts';
import { loadOwn } from '../own/load.ts';

/** What is `lacking` is the rest of a sentence that has just named the component. */
export function findComponent(name: string, project: JobProject | undefined): Component | { lacking: string } {
  const builtIn = COMPONENTS.find(({ outline }) => outline.name === name);
  if (builtIn) return builtIn;
  const sources = project?.components ?? [];
  const source = sources.find(({ file }) => ownNameOf(file) === name);
  if (source === undefined) return { lacking: absence(name, project) };

  const loaded = loadOwn(source);
  if ('component' in loaded) return loaded.component;
  if ('fault' in loaded) return { lacking: `which is broken. ${loaded.fault}` };
  return { lacking: 'which is a program of this project. It is loaded once you trust the project.' };
}

function absence(name: string, project: JobProject | undefined): string {
  const own = (project?.components ?? []).map(({ file }) => ownNameOf(file));
  if (!isOwnName(name)) {
    const outlines = COMPONENTS.map(({ outline }) => outline);
    const meant =
      own.find((one) => one.endsWith(`/${name}`)) ?? outlines.find(({ aliases }) => aliases.includes(name))?.name;
    return `which does not exist.${suggest(meant ?? name, [...outlines.map((outline) => outline.name), ...own])}`;
  }
  if (project) return `but the project has no \`${ownFileOf(name)}\`.${suggest(name, own)}`;
  return `but the job is in no project. Put \`${ownFileOf(name)}\` beside a \`${PROJECT_FILE}\`, in the job's folder or one above it.`;
}
