import type { Converters } from '../../step.ts';
import { fixedFlowInput } from './fixed-flow-input.ts';
import { logRow } from './log-row.ts';
import { readDelimited } from './read-delimited.ts';
import { writeDelimited } from './write-delimited.ts';

export const TEXT_CONVERTERS: Converters = {
  tFileInputDelimited: readDelimited,
  tFileOutputDelimited: writeDelimited,
  tFixedFlowInput: fixedFlowInput,
  tLogRow: logRow,
};
