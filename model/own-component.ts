// A project's own components: how jobs name them, and what hosts are told of them.

import type { ComponentOutline } from './outline.ts';

/** No built-in's name starts with it, so no release can take a project's name away. */
const PREFIX = './';
export const OWN_FOLDER = 'components';

/** Stands in place of a file's text until the user trusts its project, since loading a component runs it. */
export const NOT_TRUSTED = 'the project is not trusted';

export function isOwnName(component: string): boolean {
  return component.startsWith(PREFIX);
}

/** `./split-tags` for `components/split-tags.ts`. */
export function ownNameOf(file: string): string {
  return PREFIX + file.slice(`${OWN_FOLDER}/`.length, -'.ts'.length);
}

export function ownFileOf(component: string): string {
  return `${OWN_FOLDER}/${component.slice(PREFIX.length)}.ts`;
}

export interface OwnComponents {
  readonly outlines: readonly ComponentOutline[];
  /** Each fault starts with its file and line. */
  readonly broken: readonly { readonly name: string; readonly fault: string }[];
  /** The names of those that are not loaded for want of trust. */
  readonly untrusted: readonly string[];
}

export const NO_OWN_COMPONENTS: OwnComponents = { outlines: [], broken: [], untrusted: [] };
