// Loads a project's own components. A job loads only those that it names, so a broken one harms no other job.

import type { Component } from '../../components-lib/component.ts';
import type { JobProject, ProjectSource } from '../../model/job-project.ts';
import { NOT_TRUSTED, ownNameOf, type OwnComponents } from '../../model/own-component.ts';
import { ownComponent } from './own-component.ts';
import { ComponentFault } from './component-fault.ts';

/** A fault starts with the file and the line. */
export type Loaded = { readonly component: Component } | { readonly fault: string } | { readonly isUntrusted: true };

const MOST_REMEMBERED = 200;
/** The studio checks a job after each edit. */
const remembered = new Map<string, Loaded>();

export function loadOwn(source: ProjectSource): Loaded {
  if ('unreadable' in source) {
    const { file, unreadable } = source;
    return unreadable === NOT_TRUSTED ? { isUntrusted: true } : { fault: `${file}: It cannot be read: ${unreadable}.` };
  }
  const key = `${source.file}\n${source.text}`;
  const loaded = remembered.get(key) ?? load(source.file, source.text);
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(key, loaded);
  return loaded;
}

function load(file: string, text: string): Loaded {
  try {
    if (!/^\.\/\p{L}[\p{L}\p{N}_-]*$/u.test(ownNameOf(file)))
      throw new ComponentFault('Its name must start with a letter, and have only letters, digits, - and _.');
    return { component: ownComponent(file, text) };
  } catch (error) {
    // Whatever else goes wrong here, such as a file nested too deeply to parse, is the file's doing too.
    const fault = error instanceof ComponentFault ? error : new ComponentFault(String(error));
    return { fault: fault.describe(file) };
  }
}

export function ownComponentsOf(project: JobProject | undefined): OwnComponents {
  const all = (project?.components ?? []).map((source) => ({ name: ownNameOf(source.file), ...loadOwn(source) }));
  return {
    outlines: all.flatMap((one) => ('component' in one ? [one.component.outline] : [])),
    broken: all.flatMap((one) => ('fault' in one ? [one] : [])),
    untrusted: all.flatMap((one) => ('isUntrusted' in one ? [one.name] : [])),
  };
}
