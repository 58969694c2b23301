// Settings that hold variables, and so can be checked only when the job runs.

import { compare, parse, trunc, type Exact } from '../../../model/values/exact.ts';
import { showValue } from '../../../model/values/row-error.ts';
import { SettingFault } from '../../../model/values/setting-fault.ts';
import { JobError } from '../../run/job-error.ts';

/** A whole number, or the text of a variable that should be one. */
export type WholeSetting = number | string;

export function wholeSetting(node: string, key: string, given: WholeSetting, least?: number): Exact {
  const value = parse(String(given));
  if (value !== undefined && trunc(value) === value && compare(value, least ?? value) >= 0) return value;
  const wanted = `a whole number${least === undefined ? '' : ` of ${least} or more`}`;
  throw new JobError(`\`${key}\` must be ${wanted}, but its variable is ${showValue(given)}.`, { node });
}

export function countSetting(node: string, key: string, given: WholeSetting, least = 0): number {
  return Number(wholeSetting(node, key, given, least));
}

/** Makes something of the settings at `place`, such as `rules[2]`. A fault in them fails the job. */
export function fromSettings<Made>(node: string, place: string, make: () => Made): Made {
  try {
    return make();
  } catch (error) {
    if (!(error instanceof SettingFault)) throw error;
    const steps = error.path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`));
    throw new JobError(`\`${place}${steps.join('')}\` ${error.message}.`, { node });
  }
}
