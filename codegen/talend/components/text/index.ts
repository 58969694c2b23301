import type { Converters } from '../../step.ts';

export const TEXT_CONVERTERS: Converters = {};
