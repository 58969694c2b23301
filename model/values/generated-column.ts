// A column of a `generate-rows` node, and the settings that each generator takes.

import type { Written } from './written-value.ts';

export const GENERATORS = ['sequence', 'random', 'pick', 'cycle', 'pattern', 'uuid'] as const;

export interface GeneratedColumn {
  readonly name: string;
  readonly type: string;
  readonly generator: (typeof GENERATORS)[number];
  readonly start?: Written;
  readonly step?: Written;
  readonly min?: Written;
  readonly max?: Written;
  readonly values?: readonly Written[];
  readonly weights?: readonly number[];
  readonly pattern?: string;
  readonly nullPercent?: number;
}

const OWN_SETTINGS: Readonly<Record<GeneratedColumn['generator'], readonly (keyof GeneratedColumn)[]>> = {
  sequence: ['start', 'step'],
  random: ['min', 'max'],
  pick: ['values', 'weights'],
  cycle: ['values'],
  pattern: ['pattern'],
  uuid: [],
};

/** The settings that only other generators take. */
export function foreignSettings(generator: unknown): string[] {
  const own = GENERATORS.flatMap((name) => (name === generator ? OWN_SETTINGS[name] : []));
  return [...new Set(Object.values(OWN_SETTINGS).flat())].filter((key) => !own.includes(key));
}
