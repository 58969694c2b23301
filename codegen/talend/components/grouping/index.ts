import type { Converters } from '../../step.ts';

export const GROUPING_CONVERTERS: Converters = {};
