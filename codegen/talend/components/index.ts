import type { Converter, Converters } from '../step.ts';
import { CODE_CONVERTERS } from './code/index.ts';
import { CONTROL_CONVERTERS } from './control/index.ts';
import { DATABASE_CONVERTERS } from './database/index.ts';
import { FORMAT_CONVERTERS } from './formats/index.ts';
import { GROUPING_CONVERTERS } from './grouping/index.ts';
import { MAPPING_CONVERTERS } from './mapping/index.ts';
import { TEXT_CONVERTERS } from './text/index.ts';

const CONVERTERS: Converters = {
  ...TEXT_CONVERTERS,
  ...FORMAT_CONVERTERS,
  ...MAPPING_CONVERTERS,
  ...GROUPING_CONVERTERS,
  ...DATABASE_CONVERTERS,
  ...CONTROL_CONVERTERS,
  ...CODE_CONVERTERS,
};

export function converterOf(component: string): Converter | undefined {
  return Object.hasOwn(CONVERTERS, component) ? CONVERTERS[component] : undefined;
}
