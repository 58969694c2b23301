import type { Converters } from '../../step.ts';

export const CONTROL_CONVERTERS: Converters = {};
