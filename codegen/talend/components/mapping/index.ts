import type { Converters } from '../../step.ts';

export const MAPPING_CONVERTERS: Converters = {};
