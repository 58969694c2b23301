import type { Converters } from '../../step.ts';

export const DATABASE_CONVERTERS: Converters = {};
