import type { Converters } from '../../step.ts';

export const CODE_CONVERTERS: Converters = {};
