// Settings that mean nothing with what another has chosen. A node refuses them by the marks that its form hides them by.

import type { z } from 'zod';
import { listNames } from '../../model/suggest.ts';
import type { Surroundings } from '../component.ts';

interface Shaped {
  readonly shape: Readonly<Record<string, z.ZodType>>;
}

/** The given settings whose `when` lists values of `choice`, and not the `chosen` one. */
export function idleSettings({ shape }: Shaped, given: object, choice: string, chosen: string | undefined) {
  return Object.keys(given).flatMap((key) => {
    const condition = shape[key]?.meta()?.when?.[choice];
    const fitting = typeof condition === 'object' && !('kinds' in condition) ? condition.map(String) : undefined;
    return fitting === undefined || fitting.some((one) => one === chosen) ? [] : [{ key, fitting }];
  });
}

/** For a node whose setting `by` says how it works. */
export function refuseIdleSettings(surroundings: Surroundings, schema: Shaped, given: { readonly by: string }): void {
  for (const { key, fitting } of idleSettings(schema, given, 'by', given.by))
    surroundings.fault([key], `is for ${listNames(fitting, 'or')}, but \`by\` is \`${given.by}\`. Remove it.`);
}
