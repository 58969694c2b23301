import type { Converters } from '../../step.ts';

export const FORMAT_CONVERTERS: Converters = {};
