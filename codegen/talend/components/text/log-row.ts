import type { Step } from '../../step.ts';
import { keepsSchema } from '../columns.ts';
import { copiedColumns, mapNode } from '../reshape.ts';

const LOOKS = ['BASIC_MODE', 'TABLE_PRINT', 'VERTICAL', 'USE_FIXED_LENGTH', 'PRINT_CONTENT_WITH_LOG4J'];
const TITLES = ['UNIQUE', 'LABEL', 'UNIQUE_LABEL', 'HEADER', 'UNIQUE_NAME', 'COLNAMES'].map((part) => `PRINT_${part}`);

export function tLogRow(step: Step): void {
  step.settings.ignore(...LOOKS, ...TITLES);
  const input = step.from();
  const isPlain = keepsSchema(step) || (step.columns().length === 0 && step.outputs().length === 0);
  const rows = isPlain ? input : input.into(mapNode(copiedColumns(step, input.link)), 'columns');
  rows.into({ component: 'log-rows' }).give();
}
