import type { Converters } from '../../step.ts';

export const CONTROL_CONVERTERS: Converters = {
  tPrejob: (step) => void step.add({ component: 'before-job' }),
  tPostjob: (step) => void step.add({ component: 'after-job' }),
};
